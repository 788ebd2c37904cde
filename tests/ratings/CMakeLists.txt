bivouac_test(ratings ALSO_ON_POSTGRES LIBRARIES rig)
