#include <fmt/format.h>

#include "rules/tabletop/open/advice.hpp"
#include "rules/tabletop/open/charge.hpp"
#include "rules/tabletop/open/fire.hpp"
#include "rules/tabletop/open/odds.hpp"
#include "rules/tabletop/open/orders.hpp"
#include "rules/tabletop/open/plan.hpp"
#include "rules/tabletop/open/troops.hpp"
#include "rules/tabletop/open/wire.hpp"

namespace bivouac::tabletop {
namespace {

// Describes a legal plan. It makes the moves on its own board, to see how things would stand after them.
class Previewer {
 public:
  Previewer(Board board, pb::Preview& out) : board_(std::move(board)), out_(&out) {}

  void operator()(const EndPhasePlan& /*plan*/) {
    const Situation& now = board_.situation;
    if (now.phase == pb::PHASE_CHARGE && !now.charges.empty()) {
      warn("B12", "The declared charges are made now, and cannot be taken back.");
      if (now.before_alarm) warn("N7", "This raises the alarm.");
    }
    if (now.phase == pb::PHASE_MOVE && now.before_alarm && board_.options.alarm_by_turn == now.turn) {
      warn("N15", "Your men will start cheering as this turn ends, and the surprise will be lost.");
    }
    for (const Unit& unit : board_.units) {
      if (unit.side != board_.side) continue;
      if (now.phase == pb::PHASE_MOVE) warn_if_drawn_back(unit);
      if (now.phase == pb::PHASE_FIRE && unit.orders.can_act)
        warn("B10", unit.id, "It has a target, and has not fired.");
    }
  }

  void operator()(const SetUpPlan& plan) {
    *out_->mutable_order() = set_up_order(plan.places).tabletop();
    for (const Place& place : plan.places) {
      const Footprint from = mover(place.id).footprint;
      if (Unit* unit = board_.unit(place.id)) unit->formation = place.formation;
      make_leg(board_, {.id = place.id, .from = place.footprint, .to = place.footprint, .move_left = full_move});
      add_step(place.id, from);
    }
  }

  void operator()(const MovePlan& plan) {
    *out_->mutable_order() = move_order(plan.legs).tabletop();
    std::vector<PieceId> moved;
    for (const Leg& leg : plan.legs) {
      warn_of_capture_on_the_way(leg);
      make_leg(board_, leg);
      pb::Preview::Step& step = add_step(leg.id, leg.from);
      write(leg.cost, *step.mutable_cost());
      if (leg.trimmed) write(reason_for(*leg.trimmed), *step.mutable_trimmed());
      if (!leg.goes_nowhere() && std::ranges::find(moved, leg.id) == moved.end()) moved.push_back(leg.id);
    }
    for (const auto& [id, why] : plan.skipped) write(why, *add_step(id, mover(id).footprint).mutable_trimmed());
    warn_after_moving(moved);
  }

  void operator()(const Manoeuvre& plan) {
    Unit& unit = *board_.unit(plan.id);
    const Footprint from = unit.footprint;
    make_manoeuvre(unit, plan);
    add_step(plan.id, from);
    warn_after_moving({plan.id});
  }

  void operator()(const FirePlan& plan) {
    const Unit& firer = *board_.unit(plan.unit);
    pb::VolleyOdds& odds = *out_->mutable_volley();
    write_volley_odds(board_, firer, *board_.unit(plan.target), odds);
    if (odds.mistake_chance() > 0) {
      warn(odds.long_range() ? "N3" : "N2",
           fmt::format("A new target: {}% that it {}.", rounded(odds.mistake_chance(), 10),
                       odds.friends_at_risk().empty() ? "does not fire" : "fires at a friend instead"));
    }
    if (board_.table->night() != nullptr && !firer.shooting) warn("N1", "Its flashes will show it from further off.");
  }

  void operator()(const Charge& plan) {
    const Unit& charger = *board_.unit(plan.unit);
    write_charge_odds(board_, charger, *board_.unit(plan.target), *out_->mutable_charge());
    const Footprint to = read(out_->charge().to());
    for (const Charge& earlier : board_.situation.charges) {
      const Unit* other = board_.unit(earlier.unit);
      const Unit* target = board_.unit(earlier.target);
      if (other == nullptr || target == nullptr || other == &charger) continue;
      if (overlap(to, slide_to(*board_.table, *other, *target).to)) {
        warn("B21", earlier.unit, "If it charges home first, it will be in the way, and this charge will fall short.");
      }
    }
    if (board_.situation.before_alarm) warn("N7", "When the phase ends, even a charge that fails raises the alarm.");
  }

  void operator()(const CancelPlan& /*plan*/) {}
  void operator()(const StandingPlan& /*plan*/) {}

 private:
  [[nodiscard]] Mover mover(PieceId id) const { return mover_of(board_, id); }

  void warn(std::string_view rule, std::string_view text) { write(Reason{rule, text}, *out_->add_warnings()); }

  void warn(std::string_view rule, PieceId id, std::string_view text) {
    warn(rule, fmt::format("{}: {}", board_.table->name_of(id), text));
  }

  pb::Preview::Step& add_step(PieceId id, const Footprint& from) {
    const Mover after = mover(id);
    pb::Preview::Step& step = *out_->add_steps();
    step.set_id(id);
    write(from, *step.mutable_from());
    write(after.footprint, *step.mutable_to());
    step.set_move_left(after.move_left);
    step.set_reach(after.reach());
    const Unit* unit = board_.unit(id);
    if (const auto ranges = unit != nullptr ? ranges_of(*board_.table, *unit) : std::nullopt) {
      write_band(*unit, ranges->close, *step.mutable_close_band());
      write_band(*unit, ranges->far, *step.mutable_long_band());
    }
    return step;
  }

  void warn_if_drawn_back(const Unit& unit) {
    if (!has_drawn_back(board_, unit) || board_.table->unit(unit.id).natives()) return;
    warn("N14", unit.id, "Drawing back from the enemy (B8), it may lose men in the dark as the phase ends.");
  }

  void warn_of_capture_on_the_way(const Leg& leg) {
    const Commander* commander = board_.commander(leg.id);
    if (commander == nullptr) return;
    const Path path(leg.from, leg.to);
    Commander riding = *commander;
    for (int step = 1; step < path.steps(); ++step) {
      riding.centre = path.at(step).centre;
      if (is_captured(board_, riding)) {
        warn("B15", leg.id, "He would be captured on the way.");
        return;
      }
    }
  }

  void warn_after_moving(const std::vector<PieceId>& moved) {
    for (const PieceId id : moved) {
      const Unit* unit = board_.unit(id);
      if (unit == nullptr) continue;
      warn_if_drawn_back(*unit);
      if (unit->orders.handled && !board_.situation.before_alarm) {
        warn("B10", id, "Guns that turn or unlimber do not fire this turn.");
      }
    }
    for (const Commander& commander : board_.commanders) {
      if (commander.side == board_.side && is_captured(board_, commander)) {
        warn("B15", commander.id, "Left so near the enemy with no escort, he would be captured.");
      }
    }
  }

  Board board_;
  pb::Preview* out_;
};

}  // namespace

Ruled<> write_preview(const Board& board, Side side, const api::Order& draft, pb::Preview& out) {
  const Ruled<Plan> plan = plan_order(board, side, draft);
  if (!plan) return std::unexpected(plan.error());
  std::visit(Previewer(board, out), *plan);
  if (!out.has_order() && draft.has_tabletop()) *out.mutable_order() = draft.tabletop();
  return {};
}

}  // namespace bivouac::tabletop
