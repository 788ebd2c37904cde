bivouac_library(tabletop_bots . tabletop_open)
