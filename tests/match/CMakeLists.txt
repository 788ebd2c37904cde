bivouac_test(match rig)
