pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET GLOBAL liblz4)
bivouac_library(match "model;time;conduct;seats;reports" base PkgConfig::lz4)
bivouac_library(live_match "live;live/audience" match)
