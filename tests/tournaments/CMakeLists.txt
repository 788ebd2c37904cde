bivouac_test(tournaments ALSO_ON_POSTGRES LIBRARIES rig)
