find_package(spdlog REQUIRED GLOBAL)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
bivouac_library(base . core spdlog::spdlog PkgConfig::sodium PkgConfig::utf8proc)
