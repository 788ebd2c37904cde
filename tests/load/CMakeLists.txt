bivouac_test(load LIBRARIES rig)
