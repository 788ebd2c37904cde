#pragma once

#include <memory>
#include <optional>
#include <string>

#include "bivouac/v1/api.pb.h"
#include "rules/core/battle.hpp"
#include "server/base/loop.hpp"
#include "server/match/model/catalog.hpp"
#include "server/match/model/fair_dice.hpp"
#include "server/match/model/person.hpp"
#include "stored/match/v1/match.pb.h"

namespace bivouac {

namespace saved = ::stored::match::v1;

// A seat's place in its match's list.
using SeatIndex = int;

// A match between two commits, as a value.
struct Position {
  std::shared_ptr<const Battle> battle;
  std::shared_ptr<const saved::Header> header;
  saved::Progress progress;
  std::shared_ptr<const State> state;
  DiceKey key{};  // set once the seats are taken

  [[nodiscard]] bool playing() const { return progress.stage() == api::STAGE_PLAYING; }
  [[nodiscard]] bool ended() const { return progress.stage() == api::STAGE_ENDED; }
  [[nodiscard]] std::uint32_t seq(Viewer viewer) const { return progress.seqs(index_of(viewer)); }
  [[nodiscard]] bool has_teams() const { return progress.has_teamwork(); }
  [[nodiscard]] Side side(SeatIndex index) const { return static_cast<Side>(header->seats(index).side()); }
  [[nodiscard]] Viewer viewer(SeatIndex index) const { return viewer_of(side(index)); }
  // With what it commands.
  [[nodiscard]] Seat seat(SeatIndex index) const { return has_teams() ? team_seat(index) : Seat{side(index)}; }
  // In a team this is its side's secret: what others are shown must follow from `progress.awaited` alone.
  [[nodiscard]] bool awaits(SeatIndex index) const {
    return progress.awaited(index_of(side(index))) &&
           (!has_teams() || progress.teamwork().readiness(index) == saved::READINESS_UNSPECIFIED);
  }
  [[nodiscard]] const OpenRules& open_rules() const { return battle->rules->open(); }

  // The rule set's view, with the match's own prompt before the start and after the end.
  [[nodiscard]] api::View view(Viewer viewer) const;
  // The answer to a join: the whole view at the current seq.
  [[nodiscard]] api::Update whole_update(Viewer viewer) const;
  [[nodiscard]] std::optional<Question> question() const;
  // The last seq that may be sent to this viewer: a late broadcast holds back the truth.
  [[nodiscard]] std::uint32_t released(Viewer viewer) const;

  void describe_waiting(api::Update& update) const;
  [[nodiscard]] std::vector<std::string> awaited_seats(Viewer viewer) const;
  // In a match with teams, the viewer's own seat whose step the rules would take back.
  [[nodiscard]] std::optional<SeatIndex> undo_seat(Viewer viewer) const;

 private:
  [[nodiscard]] Seat team_seat(SeatIndex index) const;
};

inline bool taken(const saved::Seat& seat) { return seat.user() != 0 || !seat.bot().empty(); }
// Its holder, or while it is free, whoever it is reserved for. 0 for a bot or nobody.
inline UserId holder_or_reserved(const saved::Seat& seat) { return taken(seat) ? seat.user() : seat.reserved_for(); }
inline bool is_reserved_for(const saved::Seat& seat, UserId user) {
  return user != 0 && !taken(seat) && seat.reserved_for() == user;
}
bool holds_seat(const saved::Header& header, UserId user);
// Now, or before it changed hands.
bool has_held(const saved::Seat& seat, UserId user);
bool has_played(const saved::Header& header, UserId user);
// Now or earlier, or is expected to.
bool plays_for(const saved::Header& header, UserId user, Side side);
// The side's first seat comes first.
std::vector<SeatIndex> seats_of(const saved::Header& header, Side side);
// Bots hold all the seats of its side that come before it.
bool outranks_every_person(const saved::Header& header, SeatIndex seat);
// T6: the first seat of its side that no bot holds.
bool is_captain(const saved::Header& header, SeatIndex seat);
// Its creator, and whoever holds a seat or is expected in one.
std::vector<UserId> users_of(const saved::Header& header);
// 0 unless it is broadcast late.
std::uint32_t broadcast_starts_in_turn(const saved::Header& header);
DiceKey dice_key_of(const saved::Header& header);

// Reads a stored header and its progress; false if they are damaged.
bool read_outline(const std::string& header_bytes, const std::string& progress_bytes, saved::Header& header,
                  saved::Progress& progress);
// Rebuilds a position from the database, or says how it is damaged.
Result<Position> restore(const StoredMatch& stored, std::shared_ptr<const Battle> battle);

// What one of a match's seats, stored or shown, may order. A side's first has whatever no other is given.
template <typename Seats>
Seat seat_among(const Seats& seats, SeatIndex index, Side side) {
  Seat seat{side};
  if (index != index_of(side)) seat.withheld.set();
  for (SeatIndex other = 0; other < seats.size(); ++other) {
    if (seats[other].side() != seats[index].side()) continue;
    for (const std::uint32_t piece : seats[other].units()) seat.withheld.set(piece, other != index);
  }
  return seat;
}

}  // namespace bivouac
