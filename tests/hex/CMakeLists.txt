bivouac_test(hex hex_referee)
