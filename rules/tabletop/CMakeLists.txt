bivouac_library(tabletop_open "open;open/ground;open/advice" core)
bivouac_library(tabletop_referee "referee;referee/scenario" tabletop_open)
