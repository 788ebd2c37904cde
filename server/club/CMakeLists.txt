bivouac_library(club . live_match)
bivouac_add_folders(server/club)
