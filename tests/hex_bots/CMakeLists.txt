bivouac_test(hex_bots LIBRARIES games)
