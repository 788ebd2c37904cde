#include "rules/tabletop/open/wire.hpp"

#include <array>
#include <span>

#include "rules/tabletop/open/movement.hpp"
#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop {
namespace {

template <typename Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

Side given_side(pb::Side side) { return side_from(side).value_or(Side::first); }

Unit read_unit(const pb::Unit& unit) {
  return {.id = unit.id(),
          .side = given_side(unit.side()),
          .footprint = read(unit.footprint()),
          .arm = unit.arm(),
          .flash = unit.flash(),
          .figures = unit.figures(),
          .formation = unit.formation(),
          .state = unit.state(),
          .shooting = unit.shooting(),
          .in_melee = unit.in_melee(),
          .orders = unit.has_orders() ? read(unit.orders()) : Orders{}};
}

template <typename Message, typename Read>
auto read_all(const Repeated<Message>& messages, Read read_one) {
  std::vector<decltype(read_one(messages[0]))> items;
  items.reserve(static_cast<std::size_t>(messages.size()));
  for (const Message& message : messages) items.push_back(read_one(message));
  return items;
}

template <typename Message>
auto read_all(const Repeated<Message>& messages) {
  return read_all(messages, [](const Message& message) { return read(message); });
}

Charge read_charge(const pb::Charge& charge) { return {charge.unit(), charge.target()}; }

Tally read_tally(const pb::Tally& tally) {
  return {given_side(tally.side()), tally.lost(), tally.fielded(), tally.break_point(),
          tally.has_score() ? std::optional(tally.score()) : std::nullopt};
}

struct SilencePart {
  int Silence::* value;
  const char* text;
};

constexpr std::array silence_parts{SilencePart{&Silence::late, "the long wait"},
                                   SilencePart{&Silence::earshot, "within earshot"},
                                   SilencePart{&Silence::road, "on the road"}};

Silence read_silence(const pb::Leadership& test) {
  Silence silence{.base = test.base()};
  for (const pb::Modifier& modifier : test.modifiers()) {
    for (const auto& [value, text] : silence_parts) {
      if (modifier.text() == text) silence.*value = modifier.value();
    }
  }
  return silence;
}

void write_charges(const std::vector<Charge>& charges, Repeated<pb::Charge>& out) {
  for (const Charge& charge : charges) {
    pb::Charge& added = *out.Add();
    added.set_unit(charge.unit);
    added.set_target(charge.target);
  }
}

void write_outward(const Table& table, const Unit& unit, pb::Unit& out) {
  out.set_id(unit.id);
  out.set_side(to_proto(unit.side));
  write(unit.footprint, *out.mutable_footprint());
  out.set_arm(unit.arm);
  out.set_flash(unit.flash);
  out.set_figures(unit.figures);
  out.set_guns(model_guns(table.rules(), unit));
  out.set_formation(unit.formation);
  out.set_state(unit.state);
  out.set_shooting(unit.shooting);
  out.set_in_melee(unit.in_melee);
}

void write_item(const Board& board, const Unit& unit, pb::Unit& out) {
  write_outward(*board.table, unit, out);
  if (!board.situation.all_shown && board.side != unit.side) return;
  write(unit.orders, *out.mutable_orders());
  out.mutable_orders()->set_reach(mover_of(board.rules(), unit).reach());
}

void write_item(const Board& board, const Commander& commander, pb::Commander& out) {
  write(commander, out);
  out.set_reach(mover_of(board.rules(), commander).reach());
}

void write_item(const Board& board, const Ghost& ghost, pb::Ghost& out) { write(*board.table, ghost, out); }
void write_item(const Board& /*board*/, const Record& record, pb::Record& out) { write(record, out); }

// Looks up ids in rising order, in a list that is sorted by id.
template <typename Item>
class Finder {
 public:
  explicit Finder(const std::vector<Item>& list) : rest_(list) {}

  const Item* find(PieceId id) {
    while (!rest_.empty() && rest_.front().id < id) rest_ = rest_.subspan(1);
    return !rest_.empty() && rest_.front().id == id ? &rest_.front() : nullptr;
  }

 private:
  std::span<const Item> rest_;
};

// With `known` empty, it writes them all.
template <typename Item, typename Message>
void write_new(const Board& board, const std::vector<Item>& items, const std::vector<Item>& known,
               Repeated<Message>& out) {
  Finder among_known(known);
  for (const Item& item : items) {
    const Item* old = among_known.find(item.id);
    if (old == nullptr || *old != item) write_item(board, item, *out.Add());
  }
}

// A View and Changes have the same four lists.
template <typename Message>
void write_lists(const Board& board, const Board& known, Message& out) {
  write_new(board, board.units, known.units, *out.mutable_units());
  write_new(board, board.commanders, known.commanders, *out.mutable_commanders());
  write_new(board, board.ghosts, known.ghosts, *out.mutable_ghosts());
  write_new(board, board.records, known.records, *out.mutable_records());
}

using Ids = google::protobuf::RepeatedField<std::uint32_t>;

template <typename Item>
void write_missing(const std::vector<Item>& before, const std::vector<Item>& after, Ids& out) {
  Finder among_after(after);
  for (const Item& item : before) {
    if (among_after.find(item.id) == nullptr) out.Add(item.id);
  }
}

template <typename Message>
void merge_by_id(Repeated<Message>& list, const Repeated<Message>& changed, const Ids& removed) {
  for (const std::uint32_t id : removed) {
    const auto found = std::ranges::find(list, id, &Message::id);
    if (found != list.end()) list.erase(found);
  }
  for (const Message& item : changed) {
    const auto found = std::ranges::find(list, item.id(), &Message::id);
    (found != list.end() ? *found : *list.Add()) = item;
  }
  std::sort(list.pointer_begin(), list.pointer_end(),
            [](const Message* one, const Message* other) { return one->id() < other->id(); });
}

}  // namespace

Footprint read(const pb::Footprint& footprint) {
  return {{footprint.x(), footprint.y()}, footprint.facing(), footprint.front(), footprint.depth()};
}

Orders read(const pb::Orders& orders) {
  return {.can_act = orders.can_act(),
          .move_left = orders.move_left(),
          .reaction = orders.reaction(),
          .join = orders.join(),
          .starting_figures = orders.starting_figures(),
          .last_target = orders.last_target(),
          .fired = orders.fired(),
          .charged = orders.charged(),
          .failed_charge = orders.failed_charge(),
          .handled = orders.handled(),
          .arrived = orders.arrived(),
          .began = orders.has_began() ? std::optional(read(orders.began())) : std::nullopt,
          .watch = orders.watch()};
}

Commander read(const pb::Commander& commander) {
  return {commander.id(),
          given_side(commander.side()),
          {commander.x(), commander.y()},
          commander.move_left(),
          commander.can_act()};
}

Ghost read(const pb::Ghost& ghost) {
  if (ghost.has_commander()) return {ghost.id(), ghost.turn(), read(ghost.commander())};
  return {ghost.id(), ghost.turn(), read_unit(ghost.unit())};
}

Record read(const pb::Record& record) {
  return {record.id(), record.turn(), record.figures(), record.formation(), record.state(), record.fate()};
}

Situation read(const pb::Situation& situation) {
  Situation plain{.turn = situation.turn(),
                  .in_turn = side_from(situation.in_turn()),
                  .phase = situation.phase(),
                  .before_alarm = situation.before_alarm(),
                  .shooting_started = situation.shooting_started(),
                  .charges = read_all(situation.charges(), read_charge),
                  .melees = read_all(situation.melees(), read_charge),
                  .tallies = read_all(situation.tallies(), read_tally),
                  .fears_natives = situation.fears_natives(),
                  .all_shown = situation.all_shown(),
                  .enemies_then = read_all(situation.enemies_then()),
                  .alarm_turn = situation.alarm_turn(),
                  .waiting = {situation.waiting().begin(), situation.waiting().end()},
                  .absent_general = situation.absent_general(),
                  .last_turn = situation.last_turn(),
                  .delay_points = situation.delay_points()};
  if (situation.has_silence()) plain.silence = read_silence(situation.silence());
  for (const int side : situation.setting_up()) {
    plain.setting_up[side == pb::SIDE_SECOND ? Side::second : Side::first] = true;
  }
  return plain;
}

Board read_board(const pb::View& view) {
  const pb::Night& night = view.scenario().night();
  return {.table = std::make_shared<const Table>(view.scenario()),
          .options = {night.noise_raises_alarm(), night.alarm_by_turn()},
          .side = side_from(view.side()),
          .situation = read(view.situation()),
          .units = read_all(view.units(), read_unit),
          .commanders = read_all(view.commanders()),
          .ghosts = read_all(view.ghosts()),
          .records = read_all(view.records())};
}

void write(Point point, pb::Point& out) {
  out.set_x(point.x);
  out.set_y(point.y);
}

void write(const Footprint& footprint, pb::Footprint& out) {
  out.set_x(footprint.centre.x);
  out.set_y(footprint.centre.y);
  out.set_facing(footprint.facing);
  out.set_front(footprint.front);
  out.set_depth(footprint.depth);
}

void write(const Reason& reason, pb::Note& out) {
  out.set_rule(std::string(reason.rule));
  out.set_text(std::string(reason.text));
}

void write(const Table& table, const Reason& reason, PieceId about, pb::Note& out) {
  write(reason, out);
  out.set_about(about);
  if (about != 0) out.set_text(table.name_of(about) + ": " + out.text());
}

void write(const Orders& orders, pb::Orders& out) {
  out.set_can_act(orders.can_act);
  out.set_move_left(orders.move_left);
  out.set_reaction(orders.reaction);
  out.set_join(orders.join);
  out.set_starting_figures(orders.starting_figures);
  out.set_last_target(orders.last_target);
  out.set_fired(orders.fired);
  out.set_charged(orders.charged);
  out.set_failed_charge(orders.failed_charge);
  out.set_handled(orders.handled);
  out.set_arrived(orders.arrived);
  if (orders.began) write(*orders.began, *out.mutable_began());
  out.set_watch(orders.watch);
}

void write(const Commander& commander, pb::Commander& out) {
  out.set_id(commander.id);
  out.set_side(to_proto(commander.side));
  out.set_x(commander.centre.x);
  out.set_y(commander.centre.y);
  out.set_move_left(commander.move_left);
  out.set_can_act(commander.can_act);
}

void write(const Table& table, const Ghost& ghost, pb::Ghost& out) {
  out.set_id(ghost.id);
  out.set_turn(ghost.turn);
  if (const Unit* unit = std::get_if<Unit>(&ghost.of)) {
    write_outward(table, *unit, *out.mutable_unit());
  } else {
    write(std::get<Commander>(ghost.of), *out.mutable_commander());
  }
}

void write(const Record& record, pb::Record& out) {
  out.set_id(record.id);
  out.set_turn(record.turn);
  out.set_figures(record.figures);
  out.set_formation(record.formation);
  out.set_state(record.state);
  out.set_fate(record.fate);
}

void write(const Silence& silence, pb::Leadership& out) {
  out.set_base(silence.base);
  for (const auto& [value, text] : silence_parts) {
    if (silence.*value == 0) continue;
    pb::Modifier& modifier = *out.add_modifiers();
    modifier.set_value(silence.*value);
    modifier.set_rule("N18");
    modifier.set_text(text);
  }
  out.set_needs(silence.needs());
  out.set_chance(chance_to_pass(silence.needs()));
}

void write(const Situation& situation, pb::Situation& out) {
  out.set_turn(situation.turn);
  out.set_in_turn(to_proto(situation.in_turn));
  out.set_phase(situation.phase);
  for (const Side side : both_sides) {
    if (situation.setting_up[side]) out.add_setting_up(to_proto(side));
  }
  out.set_before_alarm(situation.before_alarm);
  out.set_shooting_started(situation.shooting_started);
  write_charges(situation.charges, *out.mutable_charges());
  write_charges(situation.melees, *out.mutable_melees());
  for (const Tally& tally : situation.tallies) {
    pb::Tally& added = *out.add_tallies();
    added.set_side(to_proto(tally.side));
    added.set_lost(tally.lost);
    added.set_fielded(tally.fielded);
    added.set_break_point(tally.break_point);
    if (tally.score) added.set_score(*tally.score);
  }
  out.set_fears_natives(situation.fears_natives);
  out.set_all_shown(situation.all_shown);
  for (const Footprint& enemy : situation.enemies_then) write(enemy, *out.add_enemies_then());
  out.set_alarm_turn(situation.alarm_turn);
  out.mutable_waiting()->Add(situation.waiting.begin(), situation.waiting.end());
  if (situation.silence) write(*situation.silence, *out.mutable_silence());
  out.set_absent_general(situation.absent_general);
  out.set_last_turn(situation.last_turn);
  out.set_delay_points(situation.delay_points);
}

void write(const Board& board, pb::View& view) {
  for (const Feature& feature : board.table->features()) exert(15 * std::ssize(feature.outline));
  exert(200 * (std::ssize(board.units) + std::ssize(board.ghosts)));
  *view.mutable_scenario() = board.table->scenario();
  if (board.table->night() != nullptr) {
    pb::Night& night = *view.mutable_scenario()->mutable_night();
    night.set_noise_raises_alarm(board.options.noise_raises_alarm);
    night.set_alarm_by_turn(board.options.alarm_by_turn);
  }
  view.set_side(to_proto(board.side));
  write(board.situation, *view.mutable_situation());
  write_lists(board, Board{}, view);
}

std::optional<pb::Changes> changes_between(const Board& before, const Board& after) {
  const bool same_situation = before.situation == after.situation;
  if (same_situation && before.units == after.units && before.commanders == after.commanders &&
      before.ghosts == after.ghosts && before.records == after.records) {
    return std::nullopt;
  }
  std::optional<pb::Changes> changes(std::in_place);
  if (!same_situation) write(after.situation, *changes->mutable_situation());
  // When all is first shown, a unit that looks the same gains its orders.
  const Board nothing;
  write_lists(after, before.situation.all_shown == after.situation.all_shown ? before : nothing, *changes);
  write_missing(before.units, after.units, *changes->mutable_removed());
  write_missing(before.commanders, after.commanders, *changes->mutable_removed());
  write_missing(before.ghosts, after.ghosts, *changes->mutable_removed_ghosts());
  return changes;
}

void apply_changes(pb::View& view, const pb::Changes& changes) {
  if (changes.has_situation()) *view.mutable_situation() = changes.situation();
  merge_by_id(*view.mutable_units(), changes.units(), changes.removed());
  merge_by_id(*view.mutable_commanders(), changes.commanders(), changes.removed());
  merge_by_id(*view.mutable_ghosts(), changes.ghosts(), changes.removed_ghosts());
  merge_by_id(*view.mutable_records(), changes.records(), {});
}

}  // namespace bivouac::tabletop
