#include "rules/hex/open/advice/warnings.hpp"

#include <fmt/format.h>

#include "rules/core/phrases.hpp"
#include "rules/hex/open/messages.hpp"
#include "rules/hex/open/victory.hpp"

namespace bivouac::hex {

void warn(Warnings& warnings, std::string rule, std::string message) {
  write(Refusal{std::move(rule), std::move(message)}, *warnings.Add());
}

void warn_of_last_card(const Position& position, UnitId firer, Warnings& warnings) {
  const Side side = position.setup().side(firer);
  if (position.ammunition[side] != 1 || !position.setup().army(side).loses_without_ammunition()) return;
  warn(warnings, "H25", "This spends your last card of ammunition: unless the fight wins it, you lose the battle.");
}

void warn_of_fatal_loss(const Position& position, UnitId unit, Warnings& warnings) {
  Position after = position;
  after.wound(unit, position.strength_to_break(unit));
  const auto defeat = defeat_in(after);
  if (!defeat) return;
  const char* rule = "H25";
  if (defeat->cause == Cause::general_lost) rule = "H26";
  if (defeat->cause == Cause::army_broken) rule = "H27";
  warn(warnings, rule,
       fmt::format("{} could break, and you would lose the battle.", position.setup().unit(unit).name()));
}

bool is_last_chance(const Position& position) {
  const v1::Terms& terms = position.setup().terms();
  return terms.last_turn() > 0 && position.turn.number == terms.last_turn() &&
         index_of(position.turn.side) != terms.holds_field();
}

void warn_of_last_turn(const Position& position, Warnings& warnings) {
  if (!is_last_chance(position)) return;
  warn(warnings, "H27",
       fmt::format("This is your last turn: unless the enemy is beaten by the end of turn {}, you lose the battle.",
                   position.turn.number));
}

void warn_of_lull(const Position& position, Warnings& warnings) {
  if (!lull_is_due(position)) return;
  const Side side = position.turn.side;
  warn(warnings, "H36",
       fmt::format("Unless a die is rolled by the end of turn {}, the battle ends in a lull. With {} in the camp to "
                   "the enemy's {}, you would {}.",
                   position.turn.number, phrases::counted(troops_in_camp(position, side), "troop"),
                   troops_in_camp(position, enemy_of(side)), camp_holder(position) == side ? "win" : "lose"));
}

}  // namespace bivouac::hex
