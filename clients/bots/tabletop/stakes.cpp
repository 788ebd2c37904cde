#include "clients/bots/tabletop/stakes.hpp"

#include "rules/tabletop/open/charge.hpp"
#include "rules/tabletop/open/melee.hpp"
#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop::bots {
namespace {

// B11. A curve in place of the binomial tail, so that a volley has the credit for what it begins and another ends.
Share chance_to_recoil(const Picture& picture, const Troop& target, int loss) {
  if (target.unit.broken()) return 0;
  const int enough = divided_up(target.unit.orders.starting_figures, picture.rules().shaken_by_one_in());
  const Share of_enough = std::min(2 * whole, scaled(whole, loss, 100 * std::max(1, enough)));
  const Share shaken = std::min(950, part(part(of_enough, of_enough), 570));
  return part(shaken, whole - chance_to_pass(target.needs));
}

Worth worth_of_loss(const Troop& troop, int loss) {
  return scaled(troop.each_figure, std::min(loss, 100 * troop.unit.figures), 100);
}

// B14. `margin` is by how much it expects to lose, and `loss` what it loses in the melee, both in hundredths.
Worth cost_of_defeat(const Picture& picture, const Troop& loser, int margin, int loss) {
  Worth cost = loser.routed;
  if (!loser.unit.is_guns() && !fights_as_broken(loser.unit)) {
    const int penalty = std::min(std::max(2, rounded(margin, 100) + 1), picture.rules().worst_melee_penalty());
    cost -= part(loser.routed - loser.pushed, chance_to_pass(loser.needs - penalty));
  }
  const int figures = 100 * std::max(1, loser.unit.figures);
  return scaled(cost, std::max(0, figures - loss), figures);
}

// They have all passed their tests.
Assault weigh_melee(const Picture& picture, std::span<const Charger> chargers, const Troop& target) {
  const Troop& leader = *chargers.front().troop;
  Unit first = leader.unit;
  Worth closing_fire = 0;
  Share repulsed = 0;
  if (!chargers.front().flank && may_react(target.unit) && ranges_of(picture.table(), target.unit)) {
    const int loss = volley_odds(picture.board, target.unit, first, true).expected_loss();
    closing_fire = harm_of_fire(picture, leader, loss);
    repulsed = chance_to_recoil(picture, leader, loss);
    first.figures = std::max(1, first.figures - rounded(loss, 100));
  }
  std::vector<const Unit*> units{&first};
  for (const Charger& charger : chargers.subspan(1)) units.push_back(&charger.troop->unit);
  const bool flank = std::ranges::any_of(chargers, &Charger::flank);
  const MeleeOdds odds = melee_odds(line_up(picture.table(), target.unit, units, flank));
  const int margin = odds.target_loss - odds.chargers_loss;
  Worth gain = worth_of_loss(target, odds.target_loss) +
               part(cost_of_defeat(picture, target, margin, odds.target_loss), odds.chargers_win);
  const int each_loses = odds.chargers_loss / static_cast<int>(chargers.size());
  for (const Charger& charger : chargers) {
    gain -= worth_of_loss(*charger.troop, each_loses) +
            part(cost_of_defeat(picture, *charger.troop, -margin, each_loses), whole - odds.chargers_win);
  }
  return {part(gain, whole - repulsed) - closing_fire, part(odds.chargers_win, whole - repulsed)};
}

}  // namespace

Worth harm_of_fire(const Picture& picture, const Troop& target, int loss) {
  const Worth recoil = target.unit.formed() ? target.pushed : target.routed;
  return worth_of_loss(target, loss) + part(recoil, chance_to_recoil(picture, target, loss));
}

Worth harm_of_mistake(const Picture& picture, const Unit& firer) {
  const std::vector<PieceId> at_risk = friends_at_risk(picture.board, firer);
  Worth harm = 0;
  for (const Troop& troop : picture.friends) {
    if (std::ranges::find(at_risk, troop.unit.id) == at_risk.end()) continue;
    VolleyOdds odds = volley_odds(picture.board, firer, troop.unit);
    odds.mistake_on = 0;
    harm += harm_of_fire(picture, troop, odds.expected_loss());
  }
  return at_risk.empty() ? 0 : harm / static_cast<int>(at_risk.size());
}

Assault weigh_assault(const Picture& picture, std::span<const Charger> chargers, const Troop& target) {
  Assault total;
  if (picture.doctrine.thorough && gives_way(picture.table(), target.unit) && may_react(target.unit)) return total;
  std::vector<Charger> going;
  for (unsigned passed = 1; passed < 1U << chargers.size(); ++passed) {
    Share chance = whole;
    going.clear();
    for (std::size_t i = 0; i < chargers.size(); ++i) {
      const bool goes = (passed >> i & 1U) != 0;
      const Share passes = chance_to_pass(chargers[i].troop->needs);
      chance = part(chance, goes ? passes : whole - passes);
      if (goes) going.push_back(chargers[i]);
    }
    const Assault melee = weigh_melee(picture, going, target);
    total.gain += part(melee.gain, chance);
    total.wins += part(melee.wins, chance);
  }
  return total;
}

}  // namespace bivouac::tabletop::bots
