#pragma once

#include "rules/tabletop/open/ground/table.hpp"

namespace bivouac::tabletop {

// Gives an event its line for the log and its rule. It reads only the event, so it can say no more than that does.
void add_words(const Table& table, pb::Event& event);

}  // namespace bivouac::tabletop
