bivouac_test_library(fuzz_targets targets rig test_support)
bivouac_test(finds LIBRARIES fuzz_targets rig)

if(BIVOUAC_FUZZ)
  add_executable(fuzz)
  bivouac_sources(fuzz main test)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
