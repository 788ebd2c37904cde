#include "clients/bots/hex/tactician.hpp"

#include "clients/bots/hex/manoeuvre.hpp"
#include "rules/hex/open/charge.hpp"
#include "rules/hex/open/fire.hpp"
#include "rules/hex/open/movement.hpp"

namespace bivouac::hex {
namespace {

struct Attack {
  std::optional<Order> order;
  double worth = 0;

  void consider(const Order& other, double other_worth) {
    if (other_worth > worth) *this = {other, other_worth};
  }
};

class Deliberation {
 public:
  Deliberation(const Position& position, const Temperament& temperament, SeededDice& whim)
      : position_(position),
        temperament_(temperament),
        whim_(whim),
        judgement_(position, position.turn.side, temperament) {}

  Order best_order() {
    if (const auto move = next_move()) return *move;
    Attack best;
    for (const UnitId unit : position_.units(position_.turn.side)) {
      const Attack attack = best_attack(unit);
      if (attack.order) best.consider(*attack.order, attack.worth);
    }
    return best.order.value_or(EndPhase{});
  }

 private:
  // Units are taken by id, so those before the last that moved have already chosen to stay.
  std::optional<Move> next_move() {
    if (!temperament_.moves) return std::nullopt;
    std::vector<UnitId> movers;
    for (const UnitId unit : position_.units(position_.turn.side)) {
      if (position_.further_move == no_unit && position_.token(unit).moved_in == position_.turn.phase) movers.clear();
      if (bar_to_moving(position_, unit) == Bar::none) movers.push_back(unit);
    }
    if (movers.empty()) return std::nullopt;
    Manoeuvre manoeuvre(position_, judgement_, temperament_);
    for (const UnitId unit : movers) {
      if (const auto move = manoeuvre.best_move(unit, whim_)) return move;
    }
    return std::nullopt;
  }

  Attack best_attack(UnitId unit) {
    Attack best;
    if (temperament_.fires && bar_to_firing(position_, unit) == Bar::none) {
      for (const UnitId target : position_.enemies_of(unit)) {
        const Fire fire{unit, target};
        if (bar_to_shot(position_, fire) != Bar::none) continue;
        best.consider(fire, judgement_.worth(fire) + slip(temperament_, whim_));
      }
    }
    if (!temperament_.charges) return best;
    const bool charges_now = bar_to_charging(position_, unit) == Bar::none;
    const bool charges_next = best.order && position_.turn.phase == v1::PHASE_LINE;
    if (!charges_now && !charges_next) return best;
    Attack charge;
    for (const Charge& each : charges_of(position_, unit)) {
      charge.consider(each, judgement_.worth(each) + slip(temperament_, whim_));
    }
    if (charge.worth <= best.worth) return best;
    // H7: infantry that would do better to charge holds its fire.
    return charges_now ? charge : Attack{};
  }

  const Position& position_;
  const Temperament& temperament_;
  SeededDice& whim_;
  Judgement judgement_;
};

}  // namespace

api::Order Tactician::choose(const api::View& view, Seat /*seat*/, SeededDice& whim) const {
  const Setup setup(view.hex());
  const Position position = position_from(setup, view.hex());
  if (position.question) {
    const std::vector<Hex> hexes = evasion_hexes(position, *position.question);
    return message_of(hexes.empty() ? Answer{} : Answer{hexes.front()});
  }
  return message_of(Deliberation(position, temperament_, whim).best_order());
}

}  // namespace bivouac::hex
