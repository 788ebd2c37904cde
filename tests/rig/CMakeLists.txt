bivouac_library(rig . cli test_support)
target_compile_options(rig PRIVATE -O0)
target_compile_definitions(rig PRIVATE BIVOUAC_BINARY="$<TARGET_FILE:bivouac>")
