// A battle's terms in words. The view in force has the match's options applied, and is what the referee judges by.
#pragma once

#include <string>

#include "rules/hex/referee/scenario.hpp"

namespace bivouac::hex {

api::Terms terms_of(const Script& script, const v1::View& in_force);

// What the option of H27 changes in this battle.
std::string printed_victory_in_words(const Script& script);

}  // namespace bivouac::hex
