bivouac_test(tabletop_bots games)
