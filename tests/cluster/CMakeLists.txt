bivouac_test(cluster LIBRARIES rig)
