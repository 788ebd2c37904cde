// A battle's terms in words. Each takes a view with the match's options applied, which is what the referee judges by.
#pragma once

#include <string>

#include "bivouac/hex/v1/hex.pb.h"
#include "rules/core/ruleset.hpp"

namespace bivouac::hex {

// `written` is the view as the file has it.
api::Terms terms_of(const api::ScenarioInfo& info, const v1::View& in_force, const v1::View& written);

// What the option of H27 switches off in this battle.
std::string printed_victory_in_words(const v1::View& written);

}  // namespace bivouac::hex
