#include "server/match/seats/teams.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace bivouac {
namespace {

std::unexpected<Problem> no_such_commander(const api::SideInfo& side) {
  std::vector<std::string> names;
  for (const api::CommandInfo& command : side.commands()) names.push_back(command.commander());
  return problem(Code::bad_request,
                 fmt::format("A team names a commander whom the {} do not have. They have: {}.", side.name(),
                             names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
}

Result<Division> given_division(const api::SideInfo& side, const api::Team& team) {
  Division division;
  std::set<std::string> given;
  for (int seat = 0; seat < team.seats_size(); ++seat) {
    const auto& commanders = team.seats(seat).commanders();
    for (const std::string& name : commanders) {
      if (std::ranges::count(side.commands(), name, &api::CommandInfo::commander) == 0) return no_such_commander(side);
      if (!given.insert(name).second) {
        return problem(Code::bad_request, fmt::format("{} is given twice: a commander belongs to one seat.", name));
      }
    }
    if (seat == 0) continue;
    if (commanders.empty()) return problem(Code::bad_request, "Every seat but the captain's needs a commander.");
    division.push_back({.commanders = {commanders.begin(), commanders.end()}});
  }
  return division;
}

Result<Division> division_from(const api::SideInfo& side, const api::Team& team) {
  if (team.seats().empty() == (team.players() == 0)) {
    return problem(Code::bad_request, "A team needs either its seats or a number of players, and not both.");
  }
  if (team.seats_size() > max_seats_a_side || std::cmp_greater(team.players(), max_seats_a_side)) {
    return problem(Code::bad_request, fmt::format("A side can have at most {} seats.", max_seats_a_side));
  }
  if (team.players() == 0) return given_division(side, team);
  if (auto dealt = even_division(side, static_cast<int>(team.players()))) return *std::move(dealt);
  return problem(Code::bad_request,
                 fmt::format("The {} have too few commanders for {} players: they can have at most {}.", side.name(),
                             team.players(), std::max(side.commands_size(), 1)));
}

}  // namespace

Result<PerSide<Division>> teammates_from(const Battle& battle,
                                         const google::protobuf::RepeatedPtrField<api::Team>& teams) {
  PerSide<Division> divisions;
  PerSide<bool> listed;
  for (const api::Team& team : teams) {
    const auto side = battle.side_with_id(team.side());
    if (!side) {
      return problem(Code::bad_request, fmt::format("A team's side must be {} or {}.", battle.side_id(Side::first),
                                                    battle.side_id(Side::second)));
    }
    if (std::exchange(listed[*side], true)) return problem(Code::bad_request, "A side can have only one team.");
    auto division = division_from(battle.scenario->info().sides(index_of(*side)), team);
    if (!division) return failure(division);
    divisions[*side] = *std::move(division);
  }
  return divisions;
}

// The largest command goes first, each to the seat that has least. Generals stay with the captain if they can.
std::optional<Division> even_division(const api::SideInfo& side, int players) {
  if (players == 1) return Division{};
  if (players > side.commands_size()) return std::nullopt;
  std::vector<const api::CommandInfo*> commands;
  for (const api::CommandInfo& command : side.commands()) commands.push_back(&command);
  std::ranges::stable_sort(commands, {},
                           [](const auto* command) { return std::pair(command->general(), -command->units_size()); });
  Division seats(static_cast<std::size_t>(players));
  std::vector<int> pieces(seats.size());
  for (const api::CommandInfo* command : commands) {
    const auto least = std::ranges::min_element(pieces);
    const auto seat = static_cast<std::size_t>(command->general() && *least > 0 ? 0 : least - pieces.begin());
    seats[seat].commanders.push_back(command->commander());
    pieces[seat] += command->units_size();
  }
  seats.erase(seats.begin());
  return seats;
}

}  // namespace bivouac
