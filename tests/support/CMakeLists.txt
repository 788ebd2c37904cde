bivouac_test_library(test_support . core GTest::gmock)
target_compile_definitions(test_support PRIVATE BIVOUAC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
bivouac_test_library(test_main main core GTest::gmock)
