bivouac_test(tabletop_bots LIBRARIES games)
