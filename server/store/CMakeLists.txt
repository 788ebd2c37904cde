find_package(SQLite3 REQUIRED)
bivouac_library(store . club SQLite::SQLite3 Threads::Threads)
