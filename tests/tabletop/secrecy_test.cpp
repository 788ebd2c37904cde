// Plays whole games. At each step it makes a twin that differs in something that one viewer may not know, and checks
// that the viewer cannot tell them apart. What is secret is judged here by distance alone, not by the referee's sight.
#include <gtest/gtest.h>

#include <map>

#include "rules/tabletop/open/open_rules.hpp"
#include "rules/tabletop/open/orders.hpp"
#include "rules/tabletop/open/troops.hpp"
#include "rules/tabletop/referee/game.hpp"
#include "rules/tabletop/referee/picture.hpp"
#include "rules/tabletop/referee/ruleset.hpp"
#include "rules/tabletop/referee/sight.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/files.hpp"
#include "tests/tabletop/wild_orders.hpp"

namespace bivouac::tabletop {
namespace {

// From the units that could see it on the viewer's behalf.
Length distance_from_eyes(const World& world, Side side, const Footprint& footprint) {
  Length least = longest_table;
  for (const Unit& unit : world.truth.units) {
    if (unit.side != side) least = std::min(least, distance(unit.footprint, footprint));
  }
  return least;
}

bool is_unidentified(const World& world, const Unit& unit) {
  if (world.truth.situation.turn == 0) return true;
  return !world.secrets(unit.id).revealed &&
         !within(distance_from_eyes(world, unit.side, unit.footprint), world.table().night()->sight());
}

bool is_unseen(const World& world, Viewer viewer, const Unit& unit) {
  return is_unidentified(world, unit) &&
         (viewer == Viewer::spectator || !unit.shooting ||
          !within(distance_from_eyes(world, unit.side, unit.footprint), world.table().night()->flash_sight()));
}

// Changes secrets of one side's, and counts each kind of change that it makes.
class Saboteur {
 public:
  explicit Saboteur(std::uint64_t seed) : whim_(seed) {}

  World twin_of(World world, Viewer viewer, Side side) {
    std::vector<PieceId> vanished;
    for (Unit& unit : world.truth.units) {
      if (unit.side != side) continue;
      change_orders(world, unit);
      if (!is_unseen(world, viewer, unit)) {
        if (is_unidentified(world, unit)) change_flash(world, unit);
      } else if (whim_.roll(8) == 1) {
        vanished.push_back(unit.id);
      } else {
        change_unseen(world, viewer, unit);
      }
    }
    for (const PieceId id : vanished) {
      drop(world.truth.units, id);
      put(world.truth.records, {.id = id, .fate = pb::FATE_GONE});
      ++made["gone"];
    }
    change_commanders(world, viewer, side);
    change_plans(world, side);
    Play play{world, whim_};
    survey_all(world);
    look(play);
    mark_who_can_act(world);
    return world;
  }

  std::map<std::string, int> made;

 private:
  int any_below(int count) { return static_cast<int>(whim_.below(static_cast<std::uint64_t>(count))); }
  Point anywhere(const World& world) {
    return {any_below(world.table().edges().to.x), any_below(world.table().edges().to.y)};
  }

  void change_orders(World& world, Unit& unit) {
    unit.orders.reaction = static_cast<pb::Reaction>(whim_.roll(3));
    unit.orders.join = whim_.roll(2) == 1;
    unit.orders.watch = whim_.roll(2) == 1;
    unit.orders.move_left = any_below(full_move);
    unit.orders.fired = whim_.roll(2) == 1;
    unit.orders.last_target = static_cast<PieceId>(any_below(world.table().scenario().units_size()));
    world.secrets(unit.id).engaged = whim_.roll(2) == 1;
    ++made["standing order"];
  }

  // All that leaves its footprint as it is.
  void change_flash(const World& world, Unit& unit) {
    unit.state = static_cast<pb::State>(whim_.roll(4));
    unit.footprint.facing = normal(unit.footprint.facing + 180 * any_below(2));
    Unit weaker = unit;
    set_figures(world.table().rules(), weaker, std::max(1, unit.figures - 1));
    if (weaker.footprint == unit.footprint) unit = weaker;
    ++made["flash"];
  }

  void change_unseen(const World& world, Viewer viewer, Unit& unit) {
    Unit other = unit;
    const auto& formations = world.table().unit(unit.id).formations();
    other.formation = static_cast<pb::Formation>(formations[any_below(formations.size())]);
    other.state = static_cast<pb::State>(whim_.roll(4));
    other.footprint = {anywhere(world), any_below(360)};
    set_figures(world.table().rules(), other, whim_.roll(unit.orders.starting_figures));
    if (!is_unseen(world, viewer, other)) return;
    unit = other;
    ++made["place and strength"];
  }

  void change_commanders(World& world, Viewer viewer, Side side) {
    const auto is_hidden = [&](Point centre) {
      const Footprint square = footprint_of(world.table().rules(), Commander{.centre = centre});
      return viewer == Viewer::spectator ||
             !within(distance_from_eyes(world, side, square), world.table().night()->sight() + 1);
    };
    for (Commander& commander : world.truth.commanders) {
      if (commander.side != side) continue;
      commander.move_left = any_below(full_move);
      const Point elsewhere = anywhere(world);
      if (!is_hidden(commander.centre) || !is_hidden(elsewhere)) continue;
      commander.centre = elsewhere;
      ++made["commander"];
    }
  }

  // Its secret rolls, what it has learned, and how far it has got with its turn.
  void change_plans(World& world, Side side) {
    Camp& camp = world.camps[side];
    for (int& times : camp.rows_called) times = any_below(3);
    camp.fears_natives = whim_.roll(2) == 1;
    camp.phases_ended += 3;
    camp.delayed = {static_cast<PieceId>(whim_.roll(world.table().scenario().units_size()))};
    world.knowledge[viewer_of(side)].ghosts.clear();
    world.knowledge[viewer_of(side)].flashes_seen += 5;
    ++made["secret roll"];
    Situation& now = world.truth.situation;
    if (now.in_turn != side) return;
    now.phase = static_cast<pb::Phase>(pb::PHASE_CHARGE + any_below(3));
    now.charges = {{1, 2}};
    now.enemies_then.clear();
    ++made["phase"];
  }

  SeededDice whim_;
};

template <typename Answer>
std::string bytes_of(const Ruled<Answer>& answer) {
  return answer ? answer->SerializeAsString() : answer.error().rule + answer.error().message;
}

// All that the viewer can get from a game without changing it.
std::string all_answers(const Game& game, Viewer viewer, std::uint64_t seed) {
  const api::View view = game.view(viewer);
  const Status status = game.status();
  std::string bytes = view.SerializeAsString();
  for (const int told : {status.turn, status.in_turn ? index_of(*status.in_turn) : -1}) bytes += std::to_string(told);
  for (const Side side : both_sides) bytes += status.awaited[side] ? 'y' : 'n';
  if (!side_of(viewer)) return bytes;

  const Seat seat{*side_of(viewer)};
  SeededDice whim(seed);
  bytes += std::to_string(status.phase[seat.side]);
  std::vector<api::Order> orders = wild_orders(view, seat, whim);
  for (const api::Order& order : open_rules().suggest(view, seat)) {
    bytes += order.SerializeAsString();
    if (order.has_tabletop() && whim.roll(4) == 1) orders.push_back(order);
  }
  for (const api::Order& order : orders) {
    bytes += bytes_of(open_rules().preview(view, seat, order));
    if (order.tabletop().has_set_up()) continue;  // it would start a game whose other half is scrambled
    SeededDice dice(seed);
    const auto step = game.apply(seat, order, dice);
    bytes += step ? "accepted" : step.error().rule + step.error().message;
  }
  for (PieceId id = 1 + static_cast<PieceId>(whim.below(6)); id < 40; id += 6) {
    bytes += bytes_of(open_rules().offers(view, seat, id));
  }
  // An agreed shot at a unit that is not in sight must not tell what has become of it.
  std::vector<api::FireChoice> choices(40);
  for (PieceId id = 0; id < choices.size(); ++id) {
    choices[id].set_unit(id);
    choices[id].set_target(static_cast<PieceId>(whim.below(40)));
    choices[id].mutable_agreed();
  }
  bytes += open_rules().fire_plan(view, seat, choices).SerializeAsString();
  return bytes;
}

// Whether the order did nothing but move pieces that stayed out of the viewer's sight, or give secret orders.
bool went_unseen(const World& before, const Step& step, const api::Order& order, Viewer viewer) {
  const Status status = step.state->status();
  if (status.ending || status.in_turn != before.truth.situation.in_turn || order.tabletop().has_set_up()) return false;
  return std::ranges::all_of(step.news[Viewer::truth].events, [&](const api::Event& event) {
    if (!event.tabletop().has_moved()) return false;
    const pb::Event::Moved& moved = event.tabletop().moved();
    const Unit* unit = before.truth.unit(moved.piece().id());
    if (unit == nullptr && viewer == Viewer::spectator) return true;
    const pb::Night& night = *before.table().night();
    const bool shows = unit != nullptr && unit->shooting && viewer != Viewer::spectator;
    const pb::Footprint& from = moved.piece().footprint();
    const Length margin = inch + std::max(from.front() + from.depth(), moved.to().front() + moved.to().depth()) / 2;
    return std::ranges::all_of(before.truth.units, [&](const Unit& eyes) {
      return to_proto(eyes.side) == moved.piece().side() ||
             distance(eyes.footprint, {from.x(), from.y()}, {moved.to().x(), moved.to().y()}) >
                 margin + (shows ? night.flash_sight() : night.sight());
    });
  });
}

class SecrecyRun {
 public:
  void play(const Scenario& scenario, std::uint64_t seed) {
    SeededDice whim(seed);
    for (auto state = scenario.start({}); !state->status().ending && !testing::Test::HasFailure();) {
      const auto& game = dynamic_cast<const Game&>(*state);
      compare_with_twins(game, whim);
      // N20: now and then the sleepers try an order out of turn.
      const bool butts_in = game.world().truth.situation.before_alarm && whim.roll(4) == 1;
      const Seat seat{game.status().awaited[Side::first] && !butts_in ? Side::first : Side::second};
      const api::View view = game.view(viewer_of(seat.side));
      const auto orders =
          butts_in || whim.roll(3) == 1 ? wild_orders(view, seat, whim) : open_rules().suggest(view, seat);
      if (orders.empty()) continue;
      const api::Order& order = orders[whim.below(orders.size())];
      const auto step = game.apply(seat, order, whim);
      if (!step) continue;
      for (const Viewer viewer : {viewer_of(enemy_of(seat.side)), Viewer::spectator}) {
        if (!went_unseen(game.world(), *step, order, viewer)) continue;
        ++saboteur.made["unseen order"];
        EXPECT_TRUE(step->news[viewer].empty()) << "an unseen order gave news: " << order.ShortDebugString();
      }
      state = step->state;
    }
  }

  Saboteur saboteur{99};

 private:
  void compare_with_twins(const Game& game, SeededDice& whim) {
    for (const Viewer viewer : watchers) {
      const Side keeper = side_of(viewer) ? enemy_of(*side_of(viewer)) : both_sides[whim.below(2)];
      const Game twin(saboteur.twin_of(game.world(), viewer, keeper));
      const std::uint64_t seed = whim.next();
      EXPECT_TRUE(all_answers(game, viewer, seed) == all_answers(twin, viewer, seed))
          << "viewer " << index_of(viewer) << " can tell the twins apart on turn " << game.status().turn;
    }
  }
};

TEST(TabletopSecrecy, NoViewerCanTellAGameFromItsTwin) {
  const Battle battle = test::shipped_battle(ruleset(), "stoney-creek");
  SecrecyRun run;
  for (int seed = 1; seed <= test::number_from_environment("BIVOUAC_SECRECY_GAMES", 4) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    run.play(*battle.scenario, static_cast<std::uint64_t>(seed));
  }
  if (HasFailure()) return;
  for (const char* kind :
       {"place and strength", "gone", "flash", "commander", "standing order", "secret roll", "phase", "unseen order"}) {
    EXPECT_GT(run.saboteur.made[kind], 10) << kind;
    RecordProperty(kind, run.saboteur.made[kind]);
  }
}

}  // namespace
}  // namespace bivouac::tabletop
