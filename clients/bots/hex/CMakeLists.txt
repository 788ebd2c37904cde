bivouac_library(hex_bots . hex_open)
