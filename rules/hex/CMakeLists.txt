bivouac_library(hex_open open core)
bivouac_library(hex_referee referee hex_open)
