file(GLOB_RECURSE protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.proto)
foreach(proto IN LISTS protos)
  string(REGEX REPLACE "\\.proto$" "" stem ${CMAKE_CURRENT_BINARY_DIR}/${proto})
  add_custom_command(
    OUTPUT ${stem}.pb.cc ${stem}.pb.h
    COMMAND protobuf::protoc -I . --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${proto}
    DEPENDS ${proto}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  list(APPEND sources ${stem}.pb.cc)
endforeach()

add_library(proto STATIC ${sources})
set_target_properties(proto PROPERTIES UNITY_BUILD OFF)
target_include_directories(proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(proto PUBLIC protobuf::libprotobuf)
target_precompile_headers(proto PRIVATE <google/protobuf/generated_message_reflection.h> <google/protobuf/map_field_inl.h>
                          <google/protobuf/reflection_ops.h> <google/protobuf/wire_format.h>)
