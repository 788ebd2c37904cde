bivouac_test(hex LIBRARIES hex_referee)
