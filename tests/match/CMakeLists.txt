bivouac_test(match ALSO_ON_POSTGRES LIBRARIES rig)
