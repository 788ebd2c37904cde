bivouac_test(hex_bots games)
