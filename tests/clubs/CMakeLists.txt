bivouac_test(clubs ALSO_ON_POSTGRES LIBRARIES rig)
