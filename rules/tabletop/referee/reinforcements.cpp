#include "rules/tabletop/referee/reinforcements.hpp"

#include <utility>

#include "rules/tabletop/open/path.hpp"
#include "rules/tabletop/open/troops.hpp"
#include "rules/tabletop/referee/doorway.hpp"
#include "rules/tabletop/referee/losses.hpp"
#include "rules/tabletop/referee/night.hpp"
#include "rules/tabletop/referee/sight.hpp"

namespace bivouac::tabletop {
namespace {

// One side's table of reinforcements, and what it has called for this turn.
class Summons {
 public:
  Summons(const pb::Army& army, Camp& camp) : rows_(&army.reinforcements()), times_(&camp.rows_called) {}

  // N13.
  void call_those_due(int turn) {
    for (int row = 0; row < rows_->size(); ++row) {
      const int due = rows_->Get(row).due_turn();
      while (due > 0 && turn >= due && !is_spent(row)) call(row);
    }
  }

  // N10.
  void roll(Play& play, Side side) {
    if (!unspent_row(0)) return;
    pb::Event::ReinforcementRoll rolled;
    rolled.set_side(to_proto(side));
    for (int die = 0; die < play.world.table().rules().reinforcement_dice(); ++die) rolled.add_dice(play.dice.roll(6));
    for (const int die : rolled.dice()) {
      if (die == 6 && unspent_row(0)) call(roll_on_table(play.dice, rolled));
    }
    tell_side(play, side, [&](pb::Event& event) { *event.mutable_reinforcement_roll() = rolled; });
  }

  std::vector<PieceId> called;

 private:
  [[nodiscard]] int& times(int row) const { return times_->at(static_cast<std::size_t>(row)); }
  [[nodiscard]] bool is_spent(int row) const { return times(row) >= (rows_->Get(row).second_time().empty() ? 1 : 2); }

  // The one that this die brings; with 0, the first that any die would.
  [[nodiscard]] std::optional<int> unspent_row(int die) const {
    for (int row = 0; row < rows_->size(); ++row) {
      const pb::Army::Row& listed = rows_->Get(row);
      if (!is_spent(row) && listed.from() > 0 && (die == 0 || (listed.from() <= die && die <= listed.to()))) return row;
    }
    return std::nullopt;
  }

  int roll_on_table(Dice& dice, pb::Event::ReinforcementRoll& rolled) const {
    // Fair dice all but never need this many, and no dice may hang a match.
    constexpr int most_rerolls = 200;
    for (int tries = 0; tries < most_rerolls; ++tries) {
      const int die = dice.roll(6);
      rolled.add_table_dice(die);
      if (const auto row = unspent_row(die)) return *row;
    }
    return *unspent_row(0);
  }

  void call(int row) {
    const pb::Army::Row& listed = rows_->Get(row);
    const auto& units = times(row)++ == 0 ? listed.first_time() : listed.second_time();
    called.insert(called.end(), units.begin(), units.end());
  }

  const google::protobuf::RepeatedPtrField<pb::Army::Row>* rows_;
  std::vector<int>* times_;
};

// N12.
bool join_first_half(Play& play, PieceId id, const std::vector<PieceId>& arrived) {
  World& world = play.world;
  const pb::RosterUnit& roster = world.table().unit(id);
  Unit* first = world.truth.unit(roster.second_half_of());
  if (first == nullptr || first->broken() || !first->orders.join || world.secrets(first->id).engaged) return false;
  Unit whole = *first;
  set_figures(world.table().rules(), whole, first->figures + roster.figures());
  if (world.table().scenario().arrivals_keep_clear() && std::ranges::find(arrived, whole.id) != arrived.end()) {
    // N17: the two appear together, so the second falls in behind, and the whole must keep its distance.
    whole.footprint.centre = offset(whole.footprint, 0, -divided_up(whole.footprint.depth - first->footprint.depth, 2));
    if (!Doorway(world.truth, whole, arrived).is_clear(whole.footprint)) return false;
  }
  if (obstacle_at(world.truth, mover_of(world.truth, first->id), whole.footprint)) return false;
  whole.orders.starting_figures += roster.figures();
  whole.orders.arrived = true;
  whole.orders.move_left = 0;
  *first = whole;
  put(world.truth.records, {.id = id, .turn = world.truth.situation.turn, .fate = pb::FATE_JOINED});
  tell_owner(play, whole.id, [&](pb::Event& event, const Seen& seen) {
    write(seen, *event.mutable_joined()->mutable_piece());
    event.mutable_joined()->set_figures(roster.figures());
  });
  take_stock(play, whole.id);
  return true;
}

pb::Formation marching_formation(const pb::RosterUnit& roster) {
  if (roster.arm() == pb::ARM_GUNS) return pb::FORMATION_LIMBERED;
  return roster.natives() ? pb::FORMATION_SKIRMISH : pb::FORMATION_COLUMN;
}

void announce(Play& play, PieceId id) {
  tell_owner(play, id,
             [](pb::Event& event, const Seen& seen) { write(seen, *event.mutable_arrived()->mutable_piece()); });
  take_stock(play, id);
}

// N11. False if there is no room.
bool come_on(Play& play, PieceId id, bool has_waited, std::vector<PieceId>& arrived) {
  World& world = play.world;
  const Table& table = world.table();
  const pb::RosterUnit& roster = table.unit(id);
  const pb::Entry& entry = table.scenario().entries(static_cast<int>(roster.entry()));
  Unit unit = muster(table, id, {}, entry.facing(), marching_formation(roster));
  const auto position = Doorway(world.truth, unit, arrived).place(entry, has_waited);
  if (!position) return false;
  unit.footprint = *position;
  if (is_sleeping(world, unit.side)) unit.state = pb::STATE_ASLEEP;
  unit.orders.arrived = true;
  unit.orders.move_left = 0;
  put(world.truth.units, unit);
  arrived.push_back(id);
  announce(play, id);
  for (const pb::RosterCommander& commander : table.scenario().commanders()) {
    if (commander.arrives_with() != id || world.has_come(commander.id())) continue;
    put(world.truth.commanders, {commander.id(), unit.side, position->centre});
    announce(play, commander.id());
  }
  return true;
}

}  // namespace

void bring_reinforcements(Play& play) {
  World& world = play.world;
  const Side side = world.in_turn();
  Camp& camp = world.camps[side];
  Summons summons(world.table().army(side), camp);
  const std::vector<PieceId> waited = std::exchange(camp.delayed, {});
  summons.called = waited;
  summons.call_those_due(world.truth.situation.turn);
  summons.roll(play, side);
  std::vector<PieceId> arrived;
  const bool keep_clear = world.table().scenario().arrivals_keep_clear();
  // N17: a unit grows when it is joined, so that comes before anyone measures from it.
  for (const PieceId id : summons.called) {
    if (keep_clear && !world.has_come(id)) join_first_half(play, id, arrived);
  }
  for (const PieceId id : summons.called) {
    const bool has_waited = std::ranges::find(waited, id) != waited.end();
    if (world.has_come(id) || join_first_half(play, id, arrived) || come_on(play, id, has_waited, arrived)) continue;
    camp.delayed.push_back(id);
    if (keep_clear) tell_side(play, side, [&](pb::Event& event) { event.mutable_delayed()->set_unit(id); });
  }
}

}  // namespace bivouac::tabletop
