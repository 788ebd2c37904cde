# The protocol with its comments, from which the API's reference is written.
file(GLOB_RECURSE protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/bivouac/*.proto)
set(descriptors ${CMAKE_CURRENT_BINARY_DIR}/protocol.binpb)
add_custom_command(
  OUTPUT ${descriptors}
  COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/proto --include_imports --include_source_info -o ${descriptors} ${protos}
  DEPENDS ${protos})
add_custom_target(protocol_descriptors DEPENDS ${descriptors})

bivouac_test(roles DEPENDS protocol_descriptors DEFINES BIVOUAC_DESCRIPTORS="${descriptors}" LIBRARIES rig)
