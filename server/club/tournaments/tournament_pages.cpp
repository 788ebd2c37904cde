#include "server/club/tournaments/tournament_pages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/club/clubs/readers.hpp"
#include "server/club/lobby.hpp"
#include "server/club/pages/query.hpp"
#include "server/club/pages/topics.hpp"
#include "server/club/tournaments/acts.hpp"
#include "server/club/tournaments/describe.hpp"
#include "server/club/tournaments/tables.hpp"

namespace bivouac {
namespace {

Result<PageSnapshot> read_tournament_page(ClubTables& tables, const std::string& id, const std::vector<UserId>& users) {
  auto loaded = tournament::load_tournament(tables, id);
  if (!loaded) return failure(loaded);
  const auto readers =
      readers_of_club(tables, loaded->tournament.club(), users, tournament::no_such_tournament().error());
  if (!readers) return failure(readers);
  const auto names = tournament::names_of(tables, tournament::people_in(loaded->tournament));

  PageSnapshot snapshot = readers->snapshot([&](const Membership& place) {
    return PageReader{.user = tournament::entrant_of(loaded->tournament, place.user) ? place.user : 0,
                      .role = role_up_to_umpire(place)};
  });
  snapshot.topics.push_back(topic::tournament(id));
  for (const auto& [user, name] : names) snapshot.topics.push_back(topic::user(user));

  api::Tournament for_all = tournament::describe(loaded->tournament, loaded->statuses, names);
  for_all.set_club_name(readers->club.name);
  snapshot.write = [for_all = std::move(for_all), stored = std::move(loaded->tournament)](const PageReader& reader) {
    auto shown = std::make_unique<api::Tournament>(for_all);
    if (const auto entrant = tournament::entrant_of(stored, reader.user))
      shown->mutable_entrants(static_cast<int>(*entrant))->set_you(true);
    shown->set_you_organise(tournament::organises(membership_of(reader)));
    shown->set_you_are_member(reader.role.has_value());
    return shown;
  };
  return snapshot;
}

Result<PageSnapshot> read_tournament_list(ClubTables& tables, const std::string& club, std::int64_t below,
                                          const std::vector<UserId>& users) {
  const auto readers = readers_of_club(tables, club, users);
  if (!readers) return failure(readers);
  api::TournamentList for_all;
  auto rows = tables.tournaments().of_club(club, below, tournaments_a_page + 1);
  if (std::ssize(rows) > tournaments_a_page) {
    rows.pop_back();
    for_all.set_next(std::to_string(rows.back().key));
  }
  std::map<UserId, std::vector<int>> rows_entered;
  std::vector<ChangeHint> topics{topic::tournaments_of_club(club)};
  for (const TournamentRow& stored : rows) {
    const auto read = tournament::read_tournament(stored.body);
    if (!read) continue;
    for (const auto entrant : tournament::remaining(*read))
      rows_entered[tournament::user_of(*read, entrant)].push_back(for_all.tournaments_size());
    api::TournamentList::Row& row = *for_all.add_tournaments() = tournament::row_of(*read);
    for (const auto& [user, name] : tournament::names_of(tables, tournament::winners_of(*read))) {
      row.add_winners(name);
      topics.push_back(topic::user(user));
    }
  }

  PageSnapshot snapshot = readers->snapshot([&](const Membership& place) {
    return PageReader{.user = rows_entered.contains(place.user) ? place.user : 0, .role = role_up_to_umpire(place)};
  });
  snapshot.topics.insert(snapshot.topics.end(), topics.begin(), topics.end());
  snapshot.write = [for_all, rows_entered](const PageReader& reader) {
    auto list = std::make_unique<api::TournamentList>(for_all);
    list->set_you_organise(tournament::organises(membership_of(reader)));
    if (reader.user == 0) return list;
    for (const int row : rows_entered.at(reader.user)) list->mutable_tournaments(row)->set_entered(true);
    return list;
  };
  return snapshot;
}

}  // namespace

PageSource tournament_page(ClubStore& store, const std::string& id) {
  return queried_page(store, "tournament " + id, [id](ClubTables& tables, const std::vector<UserId>& users) {
    return read_tournament_page(tables, id, users);
  });
}

Result<PageSource> tournament_list_page(ClubStore& store, const std::string& club, const std::string& before) {
  const auto below = page_mark(before);
  if (!below) return failure(below);
  return queried_page(store, fmt::format("tournaments before {} of {}", *below, club),
                      [club, below = *below](ClubTables& tables, const std::vector<UserId>& users) {
                        return read_tournament_list(tables, club, below, users);
                      });
}

}  // namespace bivouac
