#include "rules/tabletop/referee/saving.hpp"

#include <google/protobuf/arena.h>

#include "rules/tabletop/open/wire.hpp"
#include "stored/tabletop/v1/game.pb.h"

namespace bivouac::tabletop {
namespace {

void save_unit(const World& world, const Unit& unit, stored::tabletop::v1::Unit& out) {
  pb::Placement& place = *out.mutable_place();
  place.set_id(unit.id);
  place.set_x(unit.footprint.centre.x);
  place.set_y(unit.footprint.centre.y);
  place.set_facing(unit.footprint.facing);
  place.set_formation(unit.formation);
  out.set_figures(unit.figures);
  out.set_state(unit.state);
  write(unit.orders, *out.mutable_orders());
  out.mutable_orders()->clear_can_act();
  const Secrets& secrets = world.secrets(unit.id);
  out.set_shows_for(secrets.shows_for);
  out.set_engaged(secrets.engaged);
  out.set_revealed(secrets.revealed);
  out.set_lost_to_fire(secrets.lost_to_fire);
  out.set_target_named(secrets.target_named);
  out.set_target_flash(secrets.target_flash);
  const Unit* shown = world.knowledge[viewer_of(enemy_of(unit.side))].shown(unit.id);
  if (shown != nullptr && shown->flash) out.set_flash(shown->id);
}

void save_knowledge(const Table& table, const Knowledge& known, stored::tabletop::v1::Knowledge& out) {
  for (const KeptGhost& kept : known.ghosts) {
    auto& ghost = *out.add_ghosts();
    write(table, kept.ghost, *ghost.mutable_ghost());
    ghost.set_turns_left(kept.turns_left);
  }
  for (const Record& record : known.records) {
    // Whoever is in plain sight is recorded again on loading.
    const Unit* shown = known.shown(record.id);
    if ((shown == nullptr || shown->flash) && with_id(known.commanders, record.id) == nullptr) {
      write(record, *out.add_records());
    }
  }
  out.set_flashes_seen(known.flashes_seen);
}

}  // namespace

std::string save_world(const World& world) {
  // Most games fit in this block, so that saving allocates little else.
  constexpr std::size_t block_bytes = std::size_t{16} * 1024;
  alignas(std::max_align_t) std::array<char, block_bytes> block;
  google::protobuf::Arena arena(block.data(), block.size());
  auto& game = *google::protobuf::Arena::CreateMessage<stored::tabletop::v1::Game>(&arena);

  const Board& truth = world.truth;
  game.set_noise_raises_alarm(truth.options.noise_raises_alarm);
  game.set_alarm_by_turn(truth.options.alarm_by_turn);
  write(truth.situation, *game.mutable_situation());
  game.set_alarm_this_turn(world.alarm_this_turn);
  for (const Unit& unit : truth.units) save_unit(world, unit, *game.add_units());
  for (const Commander& commander : truth.commanders) {
    write({commander.id, commander.side, commander.centre, commander.move_left}, *game.add_commanders());
  }
  for (const Record& record : truth.records) write(record, *game.add_departed());
  for (const Contact& contact : world.contacts) {
    auto& saved = *game.add_contacts();
    saved.set_charger(contact.charger);
    saved.set_target(contact.target);
    write(contact.heading, *saved.mutable_heading());
    saved.set_flank(contact.flank);
  }
  for (const Camp& camp : world.camps.values) {
    auto& saved = *game.add_camps();
    saved.set_phases_ended(camp.phases_ended);
    saved.set_fears_natives(camp.fears_natives);
    saved.mutable_rows_called()->Add(camp.rows_called.begin(), camp.rows_called.end());
    saved.mutable_delayed()->Add(camp.delayed.begin(), camp.delayed.end());
  }
  for (const Knowledge& known : world.knowledge.values) save_knowledge(world.table(), known, *game.add_knowledge());
  return game.SerializeAsString();
}

}  // namespace bivouac::tabletop
