bivouac_test(accounts ALSO_ON_POSTGRES LIBRARIES rig)
