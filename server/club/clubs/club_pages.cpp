#include "server/club/clubs/club_pages.hpp"

#include <fmt/format.h>

#include "server/club/clubs/board.hpp"
#include "server/club/clubs/invites.hpp"
#include "server/club/clubs/members.hpp"
#include "server/club/lobby.hpp"

namespace bivouac {
namespace {

using ClubPageQuery = std::function<PageSnapshot(ClubTables&, const ClubReaders&, Moment)>;

PageSource page_of_club(const ClubContext& context, const std::string& name, const std::string& club,
                        ClubPageQuery query) {
  const auto read = [&store = context.store, &matches = context.matches, club, query = std::move(query)](
                        const std::vector<UserId>& users, Done<PageSnapshot> done) {
    const auto work = [club, query, users, moment = matches.moment()](ClubTables& tables) -> Result<PageSnapshot> {
      const auto readers = readers_of_club(tables, club, users);
      if (!readers) return failure(readers);
      return query(tables, *readers, moment);
    };
    store.query<PageSnapshot>(work, std::move(done));
  };
  return {fmt::format("{} of {}", name, club), read};
}

Result<BoardPlace> place_on_board_before(const std::string& before) {
  if (before.empty()) return top_of_board;
  const std::size_t dot = before.find('.');
  const auto rank = page_mark(before.substr(0, dot));
  const auto match = page_mark(before.substr(dot + 1));
  if (!rank || !match) return failure(rank ? match : rank);
  return BoardPlace{*rank, *match};
}

}  // namespace

PageSource club_page(const ClubContext& context, const std::string& club) {
  return page_of_club(context, "facts", club, [](ClubTables&, const ClubReaders& readers, Moment) {
    PageSnapshot snapshot = readers.snapshot([](const Membership& place) {
      return PageReader{.role = place.role, .muted = place.muted, .banned = place.banned};
    });
    snapshot.write = [found = readers.club](const PageReader& reader) {
      return std::make_unique<api::ClubInfo>(club_info(found, membership_of(reader)));
    };
    return snapshot;
  });
}

PageSource club_members_page(const ClubContext& context, const std::string& club) {
  return page_of_club(context, "members", club, [](ClubTables& tables, const ClubReaders& readers, Moment) {
    return read_roll(tables, readers);
  });
}

PageSource club_invites_page(const ClubContext& context, const std::string& club) {
  return page_of_club(context, "invites", club, [](ClubTables& tables, const ClubReaders& readers, Moment moment) {
    return read_club_invites(tables, readers, moment.now);
  });
}

PageSource club_board_page(const ClubContext& context, const std::string& club) {
  return page_of_club(context, "board", club, read_club_board);
}

Result<PageSource> club_games_page(const ClubContext& context, const std::string& club, const std::string& stage,
                                   const std::string& before) {
  static const std::map<std::string, BoardPart> parts{
      {"waiting", BoardPart::waiting}, {"running", BoardPart::running}, {"finished", BoardPart::finished}};
  const auto part = parts.find(stage);
  if (part == parts.end()) return problem(Code::bad_request, "A club's games are waiting, running or finished.");
  const auto after = place_on_board_before(before);
  if (!after) return failure(after);
  return page_of_club(
      context, fmt::format("{} games after {}.{}", stage, after->rank, after->match), club,
      [part = part->second, after = *after](ClubTables& tables, const ClubReaders& readers, Moment moment) {
        return read_club_games(tables, readers, moment, part, after);
      });
}

}  // namespace bivouac
