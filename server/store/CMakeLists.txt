find_package(SQLite3 REQUIRED)
find_package(OpenSSL REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET GLOBAL libpq>=14)
bivouac_library(store ".;tables;sqlite;postgres" accounts SQLite::SQLite3 PkgConfig::libpq OpenSSL::SSL Threads::Threads)
