bivouac_library(hex_open "open;open/advice" core)
bivouac_library(hex_referee referee hex_open)
