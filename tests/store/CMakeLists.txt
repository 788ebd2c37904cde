bivouac_test(store LIBRARIES rig)
