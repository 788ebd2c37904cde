#pragma once

#include <cstdint>
#include <optional>

#include "bivouac/v1/game.pb.h"
#include "rules/core/refusal.hpp"
#include "rules/core/viewer.hpp"

namespace bivouac {

namespace api = ::bivouac::v1;

// What an order means for a seat that shares its side.
enum class Purpose : std::uint8_t {
  standing,    // may be given at leisure, and is no step
  step,        // something is done with the seat's own troops
  ends_phase,  // the seat has finished with the phase
  ends_turn,   // and with the rest of its side's turn
};

// What a match must know of a game to seat several players on a side. The state knows only sides, so the match asks
// here before it gives the state an order. The rules T1 to T8 are in docs/playing/teams.md.
class TeamRules {
 public:
  virtual ~TeamRules() = default;

  // T2: refuses an order for a teammate's troops.
  [[nodiscard]] virtual Ruled<> check_command(const api::View& view, Seat seat, const api::Order& order) const = 0;
  [[nodiscard]] virtual Purpose purpose(const api::Order& order) const = 0;
  // Of an order that ends the phase, the part that is carried out even while teammates are not ready.
  [[nodiscard]] virtual std::optional<api::Order> own_part(const api::Order& order) const = 0;
  // The order that ends the side's phase as things stand.
  [[nodiscard]] virtual api::Order closing_order(const api::View& view) const = 0;
  // For an awaited side: whether one of the seat's pieces can act, or is the one asked about.
  [[nodiscard]] virtual bool has_work(const api::View& view, Seat seat) const = 0;
  [[nodiscard]] virtual bool can_undo(const api::View& view) const = 0;
  // Whether a legal order would take away what teammates may still do in this phase.
  [[nodiscard]] virtual bool hinders_teammates(const api::View& view, Seat seat, const api::Order& order) const = 0;
};

}  // namespace bivouac
