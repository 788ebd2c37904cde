#include "server/club/accounts/user_change.hpp"

#include <algorithm>

#include "server/match/model/conduct_log.hpp"
#include "server/match/model/play.hpp"
#include "server/match/seats/substitution.hpp"

namespace bivouac {
namespace {

constexpr const char* stand_in_level = "regular";

// Rewrites each place where a header names the user, and says whether any changed.
bool restate_person(saved::Header& header, const UserChange& change) {
  bool changed = false;
  const auto pass_on = [&](UserId user) {
    changed = changed || (user == change.user && change.holder != user);
    return user == change.user ? change.holder : user;
  };
  const auto rename = [&](UserId user, auto& named) {
    if (user != change.user || named.name().empty() || named.name() == change.name) return;
    named.set_name(change.name);
    changed = true;
  };
  header.set_creator(pass_on(header.creator()));
  for (saved::Seat& seat : *header.mutable_seats()) {
    rename(holder_or_reserved(seat), seat);
    seat.set_user(pass_on(seat.user()));
    seat.set_reserved_for(pass_on(seat.reserved_for()));
    seat.set_substitute_invited_by(pass_on(seat.substitute_invited_by()));
    for (UserId& former : *seat.mutable_former_users()) former = pass_on(former);
  }
  return restate_official(header, change.user, change.holder, change.name) || changed;
}

// A match that its creator set up for others goes on without them.
bool cannot_start_without(const saved::Header& header, UserId user) {
  const auto theirs = [user](const saved::Seat& seat) { return holder_or_reserved(seat) == user; };
  return std::ranges::any_of(header.seats(), theirs) || users_of(header) == std::vector{user};
}

Change give_up_match(const Position& position, UserId user, Millis now) {
  const saved::Header& header = *position.header;
  if (position.ended()) return std::nullopt;
  if (!position.playing()) {
    // A tournament ends its own matches, as it does for anyone who withdraws.
    if (!header.tournament().empty() || !cannot_start_without(header, user)) return std::nullopt;
    return end_match(position, {std::nullopt, "abandoned", "The match was called off: a player has left."}, now);
  }
  const auto seat = std::ranges::find(header.seats(), user, &saved::Seat::user);
  if (seat == header.seats().end()) return std::nullopt;
  const auto index = static_cast<SeatIndex>(seat - header.seats().begin());
  const auto teammate = [&](const saved::Seat& other) {
    return other.side() == seat->side() && other.user() != 0 && other.user() != user;
  };
  if (std::ranges::any_of(header.seats(), teammate)) return pass_to_bot(position, index, stand_in_level, now);
  api::Order resign;
  resign.mutable_resign();
  return give_order(position, index, resign, "", position.seq(position.viewer(index)), now);
}

}  // namespace

bool user_change_affects(const saved::Header& header, const saved::Progress& progress, const UserChange& change) {
  saved::Header copy = header;
  return restate_person(copy, change) || (change.deleted && progress.stage() != api::STAGE_ENDED);
}

// The name goes first, so that word of the result does not carry it.
Change apply_user_change(const Position& position, const UserChange& change, Millis now) {
  Transition transition = begin_transition(position);
  if (restate_person(edit_header(transition), change)) return transition;
  return change.deleted ? give_up_match(position, change.holder, now) : std::nullopt;
}

}  // namespace bivouac
