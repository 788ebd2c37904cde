#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace bivouac {

// Gives each of a command's options that no flag has set its value from the environment (--public-url is
// BIVOUAC_PUBLIC_URL) or else from the TOML file (public_url). Throws with the name and place of a wrong one.
// Gives the BIVOUAC_ variables that are no setting, which is no error: container platforms set some by themselves.
std::vector<std::string> fill_settings(CLI::App& command, const std::string& file);

// Adds --config to a command that works on a server's database, and fills its options in the same way. The file's other
// settings are passed over.
void borrow_server_settings(CLI::App& command);

}  // namespace bivouac
