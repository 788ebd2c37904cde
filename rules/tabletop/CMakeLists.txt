bivouac_library(tabletop_open open core)
bivouac_library(tabletop_referee referee tabletop_open)
