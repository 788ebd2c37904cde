bivouac_library(random_bot . core)
bivouac_add_folders(clients/bots)
