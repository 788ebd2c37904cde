#pragma once

#include "rules/hex/open/orders.hpp"

namespace bivouac::hex {

// What a unit on the board may do now at this side's order, and why not.
v1::Offers offers_for(const Position& position, Side side, UnitId unit);

// The cost, odds and warnings of a legal order.
v1::Preview preview_of(const Position& position, const Order& order);

}  // namespace bivouac::hex
