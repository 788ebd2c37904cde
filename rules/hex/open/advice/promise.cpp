#include "rules/hex/open/advice/promise.hpp"

#include "rules/hex/open/charge.hpp"
#include "rules/hex/open/fire.hpp"
#include "rules/hex/open/odds.hpp"
#include "rules/hex/open/turn.hpp"

namespace bivouac::hex {
namespace {

// Breaking a unit counts as this much more of its strength.
constexpr int strength_in_a_break = 13;
// A rush spends no card and draws one (H18, H21). So does an assault, but one that wins is left out in front (H20).
constexpr int worth_of_a_rush = 1100;

int exchange_of(const Position& position, UnitId unit, UnitId target, const Forecast& forecast) {
  const auto harm = [&](UnitId victim, const Harm& done) {
    const int loss = done.expected_loss + (strength_in_a_break * done.break_chance);
    if (position.setup().unit(victim).vital()) return 6 * loss;
    return position.setup().is_commander(victim) ? loss / 2 : loss;
  };
  const int caution_in_thirds = holds_the_field(position) ? 4 : 2;
  return harm(target, forecast.target) - (caution_in_thirds * harm(unit, forecast.own) / 3);
}

int promise_of_charge(const Position& position, const Charge& charge) {
  exert(400);
  const int fought = exchange_of(position, charge.unit, charge.target, forecast_of(position, charge)) +
                     (charge.kind == v1::CHARGE_KIND_RUSH ? worth_of_a_rush : -worth_of_a_rush);
  // A target that can evade mostly does.
  return evasion_hexes(position, charge).empty() ? fought : fought / 3;
}

int promise_of_firing(const Position& position, UnitId unit) {
  int best = 0;
  if (bar_to_firing(position, unit) != Bar::none) return best;
  for (const UnitId target : position.enemies_of(unit)) {
    const Fire fire{unit, target};
    if (bar_to_shot(position, fire) == Bar::none) best = std::max(best, promise_of(position, fire));
  }
  return best;
}

}  // namespace

bool holds_the_field(const Position& position) {
  return position.setup().terms().holds_field() == index_of(position.turn.side);
}

int promise_of(const Position& position, const Fire& fire) {
  exert(200);
  return exchange_of(position, fire.unit, fire.target, forecast_of(position, fire));
}

std::optional<PromisingCharge> most_promising_charge(const Position& position, UnitId unit) {
  std::optional<PromisingCharge> best;
  for (const Charge& charge : charges_of(position, unit)) {
    const int worth = promise_of_charge(position, charge);
    if (!best || worth > best->worth) best = {charge, worth};
  }
  return best;
}

std::vector<Charge> charges_left(const Position& position, Seat seat) {
  const bool early = position.turn.phase == v1::PHASE_LINE;
  Position then = position;
  if (early) end_phase(then);
  std::vector<PromisingCharge> found;
  for (const UnitId unit : then.units(seat.side)) {
    if (!seat.commands(unit) || bar_to_charging(then, unit) != Bar::none) continue;
    const auto best = most_promising_charge(then, unit);
    if (best && (!early || best->worth > promise_of_firing(position, unit))) found.push_back(*best);
  }
  std::ranges::stable_sort(found, std::greater{}, &PromisingCharge::worth);
  std::vector<Charge> charges(found.size());
  std::ranges::transform(found, charges.begin(), &PromisingCharge::charge);
  return charges;
}

}  // namespace bivouac::hex
