bivouac_library(tabletop_open open core)
