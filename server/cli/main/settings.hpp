#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace bivouac {

// Gives each of a command's options that no flag has set its value from the environment (--public-url is
// BIVOUAC_PUBLIC_URL) or else from the TOML file (public_url). Throws with the name and place of a wrong one.
void fill_settings(CLI::App& command, const std::string& file);

}  // namespace bivouac
