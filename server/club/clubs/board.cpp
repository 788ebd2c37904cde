#include "server/club/clubs/board.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>

#include "server/club/clubs/limits.hpp"
#include "server/club/lobby.hpp"
#include "server/match/model/access.hpp"
#include "server/match/model/conduct_log.hpp"
#include "server/match/reports/summary.hpp"
#include "server/match/time/holidays.hpp"

namespace bivouac {
namespace {

constexpr BoardPlace top_of_board{std::numeric_limits<std::int64_t>::min(), 0};

// In a team, which of its players are ready is the side's own secret, so the whole side is named.
void add_hold_ups(api::ClubGame& game, const BoardEntry& entry, const Position& match, UserId reader, Moment moment) {
  const saved::Header& header = *match.header;
  for (const saved::Seat& seat : header.seats()) {
    const auto side = static_cast<Side>(seat.side());
    if (match.playing() ? !match.progress.awaited(index_of(side)) : taken(seat)) continue;
    api::ClubGame::HoldUp& hold_up = *game.add_held_up_by();
    hold_up.set_side(header.sides(index_of(side)).id());
    hold_up.set_name(seat.name());
    hold_up.set_since(entry.since.at(index_of(side)).count());
    hold_up.set_yours(reader != 0 && reader == holder_or_reserved(seat));
    hold_up.set_deadline(flag_falls_at(match, side, moment).value_or(Millis()).count());
    hold_up.set_on_holiday(on_holiday(header, side));
  }
}

api::ClubGame board_game(const ClubVisit& visit, const BoardEntry& entry, const Position& match, Moment moment) {
  const saved::Header& header = *match.header;
  api::ClubGame game;
  *game.mutable_match() = summary_of(header, match.progress, visit.person);
  if (match.ended()) {
    game.set_ended_at(entry.since[0].count());
    return game;
  }
  game.set_paused(paused(header));
  if (!game.paused()) add_hold_ups(game, entry, match, visit.person.id, moment);
  for (SeatIndex index = 0; visit.own.role && !header.private_() && index < header.seats_size(); ++index) {
    const saved::Seat& seat = header.seats(index);
    if (!taken(seat)) game.mutable_match()->mutable_seats(index)->set_invite(seat.invite());
  }
  return game;
}

api::ClubGames board_page(const ClubVisit& visit, Moment moment, BoardPart part, BoardPlace after = top_of_board) {
  auto rows = visit.tables.clubs().board(visit.club.id, part, after, visit.person.id,
                                         visit.own.is_at_least(Role::umpire), club_games_a_page + 1);
  api::ClubGames page;
  if (std::ssize(rows) > club_games_a_page) {
    rows.pop_back();
    page.set_next(fmt::format("{}.{}", rows.back().entry.rank, rows.back().match.key));
  }
  for (const BoardRow& row : rows) {
    const auto header = std::make_shared<saved::Header>();
    Position outline{.header = header};
    if (read_outline(row.match.header, row.match.progress, *header, outline.progress) &&
        may_watch(*header, visit.person)) {
      *page.add_games() = board_game(visit, row.entry, outline, moment);
    }
  }
  return page;
}

}  // namespace

api::ClubBoard club_board(const ClubVisit& visit, Moment moment) {
  api::ClubBoard board;
  *board.mutable_waiting() = board_page(visit, moment, BoardPart::waiting);
  *board.mutable_running() = board_page(visit, moment, BoardPart::running);
  *board.mutable_finished() = board_page(visit, moment, BoardPart::finished);
  return board;
}

Result<api::ClubGames> club_games(const ClubVisit& visit, Moment moment, const std::string& stage,
                                  const std::string& before) {
  static const std::map<std::string, BoardPart> parts{
      {"waiting", BoardPart::waiting}, {"running", BoardPart::running}, {"finished", BoardPart::finished}};
  const auto part = parts.find(stage);
  if (part == parts.end()) return problem(Code::bad_request, "A club's games are waiting, running or finished.");
  if (before.empty()) return board_page(visit, moment, part->second);
  const std::size_t dot = before.find('.');
  const auto rank = page_mark(before.substr(0, dot));
  const auto match = page_mark(before.substr(dot + 1));
  if (!rank || !match) return failure(rank ? match : rank);
  return board_page(visit, moment, part->second, {*rank, *match});
}

}  // namespace bivouac
