#pragma once

#include <set>
#include <string>
#include <vector>

#include "rules/core/scenario_file.hpp"
#include "rules/hex/referee/scenario.hpp"

// Reads a scenario file, as docs/battles/hex.md describes it. Mistakes are noted on the fields.
namespace bivouac::hex {

inline constexpr int max_modifier = 20;
inline constexpr int max_ammunition = 9999;
inline constexpr int max_turns = 200;

// A name of one line, neither empty nor long.
std::string read_name(const Field& field, std::size_t max_letters = 60);
// Adds a name to those already taken, unless it repeats one in any letter case.
void take_name(const Field& field, const std::string& name, std::set<std::string>& taken);

// Leaves the map without cells if it has a mistake.
void read_map(const Field& file, v1::Map& map);
// `[column, row]`; nothing if it is wrong or the map is.
std::optional<Hex> read_hex(const Field& field, const v1::Map& map);

// The cards, and each side's army, units and set-up. The map is read first.
void read_armies(const Field& file, Script& script);

Script read_script(const Field& file, api::ScenarioInfo heading);

}  // namespace bivouac::hex
