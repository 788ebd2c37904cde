bivouac_library(club . match)
