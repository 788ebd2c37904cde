#pragma once

#include <memory>
#include <string>

#include "server/match/model/catalog.hpp"

namespace bivouac {

// Every rule set with its bots, and no battle yet.
Catalog make_catalog();

// A level, or one of the cheap plans that simulations test the balance against. Throws if there is none.
std::shared_ptr<const Bot> bot_named(const Ruleset& rules, const std::string& name);

}  // namespace bivouac
