# How every library and benchmark of the project is built: each is the .cpp files of its folders.

# A unity build reads the heavy headers once for each target.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
                                  CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

set(warning_options -Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ 12 reports these inside std::string and std::optional, wrongly.
  list(APPEND warning_options -Wno-restrict -Wno-maybe-uninitialized)
endif()

# The three flavours of compiled code. Test code is not optimised: that would cost more than it saves.
set(product_options)
set(test_options -O0 -D_GLIBCXX_ASSERTIONS)
# -Og inlines the smallest functions, and checks that are calls make less code: both save more in compiling than they cost.
# Line numbers would cost a seventh more. UBSan gives them anyway, and ASan names the functions.
set(sanitized_options -Og -g0 -UNDEBUG -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize=vptr
                      -fno-sanitize-recover=all --param=asan-instrumentation-with-call-threshold=0)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ collects its own garbage from this many KiB on. Tests can spare the memory, which a small server cannot.
  list(APPEND test_options --param=ggc-min-heapsize=700000)
  list(APPEND sanitized_options --param=ggc-min-heapsize=700000)
endif()

# bivouac_flavour(FLAVOUR HEADER...) precompiles the headers that nearly every unit of that flavour reads.
function(bivouac_flavour flavour)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${flavour}_headers OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  set_target_properties(${flavour}_headers PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${flavour}_headers PRIVATE ${${flavour}_options})
  target_link_libraries(${flavour}_headers PRIVATE proto fmt::fmt)
  target_precompile_headers(${flavour}_headers PRIVATE <algorithm> <chrono> <expected> <filesystem> <functional> <list>
                            <ranges> <fmt/format.h> <fmt/ranges.h> <bivouac/v1/socket.pb.h>
                            ${PROJECT_SOURCE_DIR}/rules/core/fmt_instance.hpp ${ARGN})
endfunction()

function(bivouac_compile_as target flavour)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${warning_options} ${${flavour}_options})
  target_precompile_headers(${target} REUSE_FROM ${flavour}_headers)
endfunction()

function(bivouac_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder} ${ARGN})
  endforeach()
endfunction()

function(bivouac_sources target folders flavour)
  list(TRANSFORM folders REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  target_sources(${target} PRIVATE ${sources})
  bivouac_compile_as(${target} ${flavour})
endfunction()

# bivouac_sanitize(TARGET UNIT) compiles a target's sources again, in UNIT_sanitized_objects, for whatever runs under the
# sanitizers. clang-tidy reads the same units. They are few and large, as each has to instantiate the same templates.
function(bivouac_sanitize target unit)
  set(twin ${unit}_sanitized_objects)
  if(NOT TARGET ${twin})
    add_library(${twin} OBJECT EXCLUDE_FROM_ALL)
    bivouac_compile_as(${twin} sanitized)
  endif()
  get_target_property(sources ${target} SOURCES)
  target_sources(${twin} PRIVATE ${sources})
  target_compile_definitions(${twin} PRIVATE BIVOUAC_SANITIZED $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  target_include_directories(${twin} SYSTEM PRIVATE
                             $<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^${PROJECT_SOURCE_DIR}$>)
endfunction()

# bivouac_sanitized_executable(NAME "OBJECTS;...") links every library's sanitized objects. They come first, so that the
# linker takes their copies of inline functions; the libraries then add only generated code and dependencies.
function(bivouac_sanitized_executable name objects)
  list(PREPEND objects rules_sanitized_objects server_sanitized_objects transport_sanitized_objects)
  list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  add_executable(${name} EXCLUDE_FROM_ALL ${objects})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_options(${name} PRIVATE -fsanitize=address,undefined)
  target_link_libraries(${name} PRIVATE cli)
endfunction()

# bivouac_library(NAME "FOLDER;..." LIBRARY...) is sanitized in the unit that the variable sanitized_unit names.
function(bivouac_library name folders)
  add_library(${name} STATIC)
  bivouac_sources(${name} "${folders}" product)
  target_link_libraries(${name} PUBLIC ${ARGN})
  bivouac_sanitize(${name} ${sanitized_unit})
endfunction()

# bivouac_benchmark(NAME LIBRARY...) makes NAME_bench.
function(bivouac_benchmark name)
  add_executable(${name}_bench)
  bivouac_sources(${name}_bench . product)
  target_compile_definitions(${name}_bench PRIVATE BIVOUAC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_bench PRIVATE ${ARGN} benchmark::benchmark_main)
  add_dependencies(benchmarks ${name}_bench)
endfunction()
