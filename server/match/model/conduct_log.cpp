#include "server/match/model/conduct_log.hpp"

#include <algorithm>

namespace bivouac {
namespace {

constexpr int max_acts_of_others = 50;

}  // namespace

Result<> not_paused(const saved::Header& header) {
  if (!paused(header)) return {};
  return problem(Code::conflict, "This game is paused. Give the order again when play goes on.");
}

bool ending_counts(const saved::Progress& progress) {
  return progress.has_outcome() && progress.turn_started_at() != 0 && progress.outcome().reason() != "abandoned";
}

std::uint32_t last_act_number(const saved::Header& header) {
  const auto& log = header.conduct().log();
  return log.empty() ? 0 : log.rbegin()->number();
}

bool was_taken_from(const saved::Header& header, SeatIndex seat, UserId user) {
  const auto& log = header.conduct().log();
  const auto left = std::find_if(log.rbegin(), log.rend(), [&](const saved::Act& act) {
    return user != 0 && act.leaver().user() == user && std::cmp_equal(act.subject(), seat);
  });
  return left != log.rend() && !left->left_by_choice() && header.seats(seat).user() != user;
}

std::vector<UserId> officials_of(const saved::Header& header) {
  std::vector<UserId> users;
  const auto add = [&](const saved::Official& official) {
    if (official.user() != 0 && std::ranges::count(users, official.user()) == 0) users.push_back(official.user());
  };
  for (const saved::Observer& observer : header.conduct().observers()) add(observer.who());
  for (const saved::Act& act : header.conduct().log()) {
    for (const saved::Official* named : {&act.umpire(), &act.leaver(), &act.successor()}) add(*named);
  }
  return users;
}

bool restate_official(saved::Header& header, UserId user, UserId holder, const std::string& name) {
  if (!header.has_conduct()) return false;
  bool changed = false;
  const auto restate = [&](saved::Official& official) {
    if (official.user() != user || (holder == user && official.name() == name)) return;
    official.set_user(holder);
    official.set_name(name);
    changed = true;
  };
  for (saved::Observer& observer : *header.mutable_conduct()->mutable_observers()) restate(*observer.mutable_who());
  for (saved::Act& act : *header.mutable_conduct()->mutable_log()) {
    if (act.has_umpire()) restate(*act.mutable_umpire());
    if (act.has_leaver()) restate(*act.mutable_leaver());
    if (act.has_successor()) restate(*act.mutable_successor());
  }
  return changed;
}

const saved::SideConduct& conduct_of(const saved::Header& header, Side side) {
  return side == Side::first ? header.conduct().first_side() : header.conduct().second_side();
}

saved::SideConduct& conduct_of(saved::Conduct& conduct, Side side) {
  return side == Side::first ? *conduct.mutable_first_side() : *conduct.mutable_second_side();
}

saved::Conduct& edit_conduct(Transition& transition) { return *edit_header(transition).mutable_conduct(); }

saved::Act& log_act(saved::Conduct& conduct, api::ActKind kind, Millis now, std::optional<Side> side) {
  auto& log = *conduct.mutable_log();
  const std::uint32_t number = log.empty() ? 1 : log.rbegin()->number() + 1;
  const auto by_another = [](const saved::Act& act) { return !act.has_umpire(); };
  if (std::ranges::count_if(log, by_another) >= max_acts_of_others) log.erase(std::ranges::find_if(log, by_another));
  saved::Act& act = *log.Add();
  act.set_number(number);
  act.set_at(now.count());
  act.set_kind(kind);
  if (side) act.set_side(index_of(*side));
  return act;
}

bool left_to_bots(const saved::Header& header, Side side) {
  return std::ranges::none_of(header.seats(), [&](const saved::Seat& seat) {
    return std::cmp_equal(seat.side(), index_of(side)) && seat.bot().empty();
  });
}

Result<std::vector<Side>> sides_led_by(const saved::Header& header, UserId user) {
  if (!holds_seat(header, user)) return problem(Code::forbidden, "Only a player of this game may do that.");
  std::vector<Side> sides;
  for (SeatIndex seat = 0; seat < header.seats_size(); ++seat) {
    if (header.seats(seat).user() == user && is_captain(header, seat))
      sides.push_back(static_cast<Side>(header.seats(seat).side()));
  }
  if (sides.empty()) return problem(Code::forbidden, "Only your side's captain may do that.");
  return sides;
}

}  // namespace bivouac
