#include <fmt/format.h>

#include <map>

#include "rules/core/text.hpp"
#include "rules/hex/referee/reading.hpp"

namespace bivouac::hex {
namespace {

constexpr std::size_t max_cards = 64;
constexpr std::size_t max_units_a_side = 100;
constexpr std::size_t max_label_letters = 10;
constexpr std::size_t max_note_letters = 300;
constexpr int max_strength = 200;

void read_card(const Field& field, v1::Card& card) {
  const auto modifier = [&](std::string_view key) { return field[key].integer(-max_modifier, max_modifier, 0); };
  card.set_name(read_name(field["name"]));
  const auto arm = field["arm"].choice({"infantry", "cavalry", "commander"});
  card.set_arm(arm ? static_cast<v1::Arm>(v1::ARM_INFANTRY + *arm) : v1::ARM_UNSPECIFIED);
  card.set_mounted(field["mounted"].flag(card.arm() == v1::ARM_CAVALRY));
  card.set_sniper(field["sniper"].flag(false));
  card.set_strength(field["strength"].integer(1, max_strength));
  card.set_breaks_at(breaking_strength(card.strength()));
  card.set_move(field["move"].integer(1, max_move, 1));
  if (card.arm() == v1::ARM_INFANTRY && card.move() != 1) field["move"].mistake("infantry move one hex (H8)");
  card.set_range(field["range"].integer(1, max_range, 2));
  card.set_attack(modifier("attack"));
  card.set_damage(modifier("damage"));
  card.set_defence(modifier("defence"));
  card.set_versus_charge(modifier("versus_charge"));
  card.set_charge_attack(modifier("charge_attack"));
  card.set_charge_damage(modifier("charge_damage"));
  card.set_hand_to_hand(modifier("hand_to_hand"));
}

class ArmyReader {
 public:
  ArmyReader(const Field& file, Script& script) : script_(script), view_(script.view) {
    std::set<std::string> names;
    for (const Field& field : file["cards"].list(1, max_cards)) {
      v1::Card& card = *view_.add_cards();
      read_card(field, card);
      take_name(field["name"], card.name(), names);
      card_names_.push_back(card.name());
    }
  }

  void read_side(const Field& field, int side) {
    const int first = view_.units_size();
    const std::vector<Field> units = field["units"].list(1, max_units_a_side);
    std::set<std::string> names;
    for (const Field& unit : units) {
      read_unit(unit, side);
      take_name(unit["name"], view_.units().rbegin()->name(), names);
    }
    read_commanders(units, first);
    read_army(field, side, first);
  }

 private:
  // Unspecified if the unit's card, or that card's arm, was a mistake.
  [[nodiscard]] v1::Arm arm_of(const v1::Unit& unit) const {
    return unit.card() < 0 ? v1::ARM_UNSPECIFIED : view_.cards(unit.card()).arm();
  }

  [[nodiscard]] bool is_troop(const v1::Unit& unit) const {
    return arm_of(unit) == v1::ARM_INFANTRY || arm_of(unit) == v1::ARM_CAVALRY;
  }

  void read_unit(const Field& field, int side) {
    v1::Unit& unit = *view_.add_units();
    unit.set_id(view_.units_size());
    unit.set_side(side);
    unit.set_name(read_name(field["name"]));
    unit.set_label(field["label"].present() ? read_name(field["label"], max_label_letters)
                                            : std::string(trimmed(first_letters(unit.name(), max_label_letters))));
    if (field["rank"].present()) unit.set_rank(read_name(field["rank"]));
    if (field["role"].present()) unit.set_role(read_name(field["role"]));
    if (field["note"].present()) unit.set_note(read_name(field["note"], max_note_letters));
    const Field card_field = field["card"];
    const auto card = card_names_.empty() ? std::nullopt : card_field.choice(card_names_);
    unit.set_card(card ? static_cast<int>(*card) : -1);
    unit.set_general(field["general"].flag(false));
    unit.set_vital(field["vital"].flag(false));
    unit.set_confined(field["confined"].flag(false));
    unit.set_volley(field["volley"].flag(false));
    if (unit.general() && is_troop(unit)) field["general"].mistake("only a commander can be a general");
    if (unit.volley() && side != 0) field["volley"].mistake("only the first side fires an opening volley (H2)");

    const auto facing = field["facing"].choice({"E", "SE", "SW", "W", "NW", "NE"});
    const auto at = read_hex(field["at"], view_.map());
    if (at) check_place(field["at"], unit, *at);
    script_.tokens.push_back({.at = at.value_or(Hex{}),
                              .strength = card ? view_.cards(unit.card()).strength() : 0,
                              .facing = static_cast<Facing>(facing.value_or(0))});
  }

  void check_place(const Field& field, const v1::Unit& unit, Hex at) {
    const int cell = (at.row() * view_.map().columns()) + at.column();
    const v1::Terrain& terrain = view_.map().terrains(view_.map().cells(cell));
    const auto [holder, is_free] = holders_.emplace(cell, fmt::format("{} (line {})", unit.name(), field.line()));
    const std::string hex = fmt::format("{},{}", at.column(), at.row());
    if (!is_free) field.mistake(fmt::format("{} already holds {}; a hex holds one unit", hex, holder->second));
    if (terrain.impassable()) {
      field.mistake(fmt::format("{} is {}, which is impassable", hex, terrain.name()));
    } else if (unit.confined() && !terrain.camp()) {
      field.mistake(
          fmt::format("{} is {}, but a confined unit starts on terrain with camp = true", hex, terrain.name()));
    }
  }

  void read_commanders(const std::vector<Field>& units, int first) {
    std::vector<std::string> names;
    std::vector<UnitId> ids;
    for (const v1::Unit& unit : view_.units() | std::views::drop(first)) {
      if (is_troop(unit)) continue;
      names.push_back(unit.name());
      ids.push_back(unit.id());
    }
    int index = first;
    for (const Field& entry : units) {
      v1::Unit& unit = *view_.mutable_units(index++);
      const Field field = entry["commander"];
      if (!field.present()) continue;
      if (arm_of(unit) == v1::ARM_COMMANDER) {
        field.mistake("only troops have a commander");
      } else if (names.empty()) {
        field.mistake("this side has no unit whose card is a commander's");
      } else if (const auto chosen = field.choice(names)) {
        unit.set_commander(ids[*chosen]);
      }
    }
  }

  void read_army(const Field& field, int side, int first) {
    const auto units = view_.units() | std::views::drop(first);
    v1::Army& army = *view_.add_armies();
    army.set_name(script_.info.sides(side).name());
    army.set_troops(static_cast<int>(std::ranges::count_if(units, [&](const v1::Unit& one) { return is_troop(one); })));
    army.set_loses_without_troops(field["loses_without_troops"].flag(true));
    army.set_loses_without_ammunition(field["loses_without_ammunition"].flag(false));
    army.set_ammunition(field["ammunition"].integer(army.loses_without_ammunition() ? 1 : 0, max_ammunition));
    army.set_breaks_at(field["breaks_at"].integer(1, static_cast<int>(max_units_a_side), 0));
    if (const Field leader = field["leader"]; leader.present()) {
      army.mutable_leader()->set_name(read_name(leader["name"]));
      if (leader["role"].present()) army.mutable_leader()->set_role(read_name(leader["role"]));
      army.mutable_leader()->set_bonus(leader["bonus"].integer(-max_modifier, max_modifier));
      army.mutable_leader()->set_last_turn(leader["last_turn"].integer(0, max_turns));
    }

    if (!field.file_is_sound()) return;
    if (army.troops() == 0) {
      field["units"].mistake("needs at least one unit that is not a commander");
    } else if (army.breaks_at() > army.troops()) {
      field["breaks_at"].mistake(fmt::format("is more than this side's {} troops", army.troops()));
    }
    if (!army.loses_without_troops() && std::ranges::none_of(units, &v1::Unit::vital)) {
      field["loses_without_troops"].mistake("can be false only for a side that has a vital unit, or it could not lose");
    }
  }

  Script& script_;
  v1::View& view_;
  std::vector<std::string> card_names_;
  std::map<int, std::string> holders_;
};

}  // namespace

void read_armies(const Field& file, Script& script) {
  ArmyReader reader(file, script);
  int side = 0;
  for (const Field& field : file["sides"].list(2, 2)) reader.read_side(field, side++);
}

}  // namespace bivouac::hex
