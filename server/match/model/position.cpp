#include "server/match/model/position.hpp"

#include <algorithm>

namespace bivouac {
namespace {

bool teams_fit(const saved::Header& header, const saved::Progress& progress) {
  if (header.seats(0).side() != 0 || header.seats(1).side() != 1) return false;
  if (!progress.has_teamwork()) return header.seats_size() == header.sides_size();
  const auto has_known_pieces = [](const saved::Seat& seat) {
    return std::ranges::all_of(seat.units(), [](auto piece) { return piece < piece_id_limit; });
  };
  const auto names_seats = [&](const saved::Teamwork::Takeback& step) {
    return std::cmp_less(step.seat(), header.seats_size()) && step.readiness_size() == header.seats_size();
  };
  return progress.teamwork().readiness_size() == header.seats_size() &&
         std::ranges::all_of(header.seats(), has_known_pieces) &&
         std::ranges::all_of(progress.teamwork().takebacks(), names_seats);
}

bool fits_together(const saved::Header& header, const saved::Progress& progress) {
  const auto on_a_side = [](const saved::Seat& seat) { return seat.side() < both_sides.size(); };
  return header.sides_size() == std::ssize(both_sides) && header.seats_size() >= header.sides_size() &&
         teams_fit(header, progress) && std::ranges::all_of(header.seats(), on_a_side) &&
         header.dice_secret().size() == dice_secret_bytes && progress.seqs_size() == std::ssize(all_viewers) &&
         progress.awaited_size() == header.sides_size() && progress.fresh_from_size() == header.seats_size() &&
         progress.banks_ms_size() == (header.has_clock() ? header.sides_size() : 0) &&
         std::ranges::all_of(progress.banks_ms(), [](auto bank) { return bank >= 0; });
}

}  // namespace

api::View Position::view(Viewer viewer) const {
  const auto lifted = progress.fog_lifted() ? state->lift_fog() : std::nullopt;
  api::View view = (lifted ? lifted->state : state)->view(viewer);
  if (progress.stage() == api::STAGE_SEATING) view.set_prompt("The battle begins when every seat is taken.");
  if (ended()) view.set_prompt(progress.outcome().summary());
  return view;
}

api::Update Position::whole_update(Viewer viewer) const {
  api::Update update;
  update.set_seq(seq(viewer));
  *update.mutable_view() = view(viewer);
  describe_waiting(update);
  for (std::string& seat : awaited_seats(viewer)) update.add_awaited_seats(std::move(seat));
  if (const auto seat = undo_seat(viewer)) update.set_undo_seat(header->seats(*seat).id());
  return update;
}

void Position::describe_waiting(api::Update& update) const {
  for (const Side side : both_sides) {
    if (progress.awaited(index_of(side))) update.add_awaited(battle->side_id(side));
  }
  if (ended()) *update.mutable_outcome() = progress.outcome();
}

std::vector<std::string> Position::awaited_seats(Viewer viewer) const {
  std::vector<std::string> seats;
  for (SeatIndex index = 0; index < header->seats_size(); ++index) {
    if (this->viewer(index) == viewer && awaits(index)) seats.push_back(header->seats(index).id());
  }
  return seats;
}

std::optional<SeatIndex> Position::undo_seat(Viewer viewer) const {
  if (!has_teams() || !playing() || progress.teamwork().takebacks().empty()) return std::nullopt;
  const auto last = static_cast<SeatIndex>(progress.teamwork().takebacks().rbegin()->seat());
  return this->viewer(last) == viewer ? std::optional(last) : std::nullopt;
}

Seat Position::team_seat(SeatIndex index) const { return seat_among(header->seats(), index, side(index)); }

std::optional<Question> Position::question() const { return playing() ? state->status().question : std::nullopt; }

std::uint32_t Position::released(Viewer viewer) const {
  const int delay = static_cast<int>(header->broadcast().delay_turns());
  if (viewer != Viewer::truth || delay == 0 || ended()) return seq(viewer);
  const int turns_shown = progress.turn_seqs_size() - delay;
  return turns_shown > 0 ? progress.turn_seqs(turns_shown - 1) : 1;
}

bool holds_seat(const saved::Header& header, UserId user) {
  return user != 0 && std::ranges::count(header.seats(), user, &saved::Seat::user) > 0;
}

bool has_held(const saved::Seat& seat, UserId user) {
  return user != 0 && (seat.user() == user || std::ranges::count(seat.former_users(), user) > 0);
}

bool has_played(const saved::Header& header, UserId user) {
  return std::ranges::any_of(header.seats(), [&](const saved::Seat& seat) { return has_held(seat, user); });
}

bool plays_for(const saved::Header& header, UserId user, Side side) {
  return std::ranges::any_of(header.seats(), [&](const saved::Seat& seat) {
    return std::cmp_equal(seat.side(), index_of(side)) && (has_held(seat, user) || is_reserved_for(seat, user));
  });
}

std::vector<SeatIndex> seats_of(const saved::Header& header, Side side) {
  std::vector<SeatIndex> seats;
  for (SeatIndex seat = 0; seat < header.seats_size(); ++seat) {
    if (std::cmp_equal(header.seats(seat).side(), index_of(side))) seats.push_back(seat);
  }
  return seats;
}

bool outranks_every_person(const saved::Header& header, SeatIndex seat) {
  return std::none_of(header.seats().begin(), header.seats().begin() + seat, [&](const saved::Seat& earlier) {
    return earlier.side() == header.seats(seat).side() && earlier.bot().empty();
  });
}

bool is_captain(const saved::Header& header, SeatIndex seat) {
  return header.seats(seat).bot().empty() && outranks_every_person(header, seat);
}

std::vector<UserId> users_of(const saved::Header& header) {
  std::vector<UserId> users;
  const auto add = [&](UserId user) {
    if (user != 0 && std::ranges::count(users, user) == 0) users.push_back(user);
  };
  add(header.creator());
  for (const saved::Seat& seat : header.seats()) add(holder_or_reserved(seat));
  return users;
}

std::uint32_t broadcast_starts_in_turn(const saved::Header& header) {
  const std::uint32_t delay = header.broadcast().delay_turns();
  return delay == 0 ? 0 : delay + 1;
}

DiceKey dice_key_of(const saved::Header& header) {
  std::vector<std::string> nonces;
  for (const saved::Seat& seat : header.seats()) nonces.push_back(seat.nonce());
  return dice_key(header.dice_secret(), nonces);
}

bool read_outline(const std::string& header_bytes, const std::string& progress_bytes, saved::Header& header,
                  saved::Progress& progress) {
  return header.ParseFromString(header_bytes) && progress.ParseFromString(progress_bytes) &&
         fits_together(header, progress);
}

Result<Position> restore(const StoredMatch& stored, std::shared_ptr<const Battle> battle) {
  Position position;
  auto header = std::make_shared<saved::Header>();
  if (!read_outline(stored.header, stored.progress, *header, position.progress)) {
    return problem(Code::conflict, "its seats or its progress cannot be read");
  }
  auto state = battle->scenario->load(stored.state.bytes, stored.state.format);
  if (!state) return problem(Code::conflict, "its saved state: " + state.error());
  position.battle = std::move(battle);
  position.state = *std::move(state);
  position.key = dice_key_of(*header);
  position.header = std::move(header);
  return position;
}

}  // namespace bivouac
