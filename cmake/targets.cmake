# How every library, test suite and benchmark of the project is built: each is the .cpp files of one folder.

# A unity build reads the heavy headers once for each target. So does clang-tidy, which follows the release build.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

function(bivouac_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder} ${ARGN})
  endforeach()
endfunction()

function(bivouac_sources target folders)
  list(TRANSFORM folders REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # g++ 12 reports these inside std::string and std::optional, wrongly.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

# bivouac_library(NAME "FOLDER;..." LIBRARY...)
function(bivouac_library name folders)
  add_library(${name} STATIC)
  bivouac_sources(${name} "${folders}")
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# bivouac_test(SUITE LIBRARY...) makes SUITE_test. Test code is not optimised: that would cost more than it saves.
function(bivouac_test suite)
  add_executable(${suite}_test)
  bivouac_sources(${suite}_test .)
  target_compile_options(${suite}_test PRIVATE -O0)
  target_link_libraries(${suite}_test PRIVATE ${ARGN} test_support GTest::gmock GTest::gtest_main)
  add_test(NAME ${suite} COMMAND ${suite}_test --gtest_brief=1)
  add_dependencies(tests ${suite}_test)
  # The server's suites also run under the sanitizers.
  if(rig IN_LIST ARGN)
    set_tests_properties(${suite} PROPERTIES LABELS sanitized)
    add_dependencies(sanitized_tests ${suite}_test)
  endif()
endfunction()

# bivouac_benchmark(NAME LIBRARY...) makes NAME_bench.
function(bivouac_benchmark name)
  add_executable(${name}_bench)
  bivouac_sources(${name}_bench .)
  target_compile_definitions(${name}_bench PRIVATE BIVOUAC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_bench PRIVATE ${ARGN} benchmark::benchmark_main)
  add_dependencies(benchmarks ${name}_bench)
endfunction()
