bivouac_test_library(rig . cli test_support)
target_compile_definitions(rig PRIVATE BIVOUAC_BINARY="$<TARGET_FILE:bivouac>")
bivouac_sanitize(rig rig)

# The program that the sanitized suites start.
bivouac_sanitized_executable(bivouac_sanitized main_sanitized_objects)
target_link_libraries(bivouac_sanitized PRIVATE tomlplusplus::tomlplusplus)
