bivouac_test(umpire ALSO_ON_POSTGRES LIBRARIES rig)
