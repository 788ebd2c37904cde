#include "server/match/conduct/umpiring.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/base/user_text.hpp"
#include "server/match/model/access.hpp"
#include "server/match/model/conduct_log.hpp"
#include "server/match/model/play.hpp"
#include "server/match/time/length_in_words.hpp"
#include "server/match/time/pauses.hpp"

namespace bivouac {
namespace {

constexpr std::size_t max_act_id_bytes = 64;

bool plays_for_either(const saved::Header& header, UserId user) {
  return plays_for(header, user, Side::first) || plays_for(header, user, Side::second);
}

Result<> check_umpire(const saved::Header& header, const Person& person) {
  if (umpires(header, person)) return {};
  return problem(Code::forbidden, "Only an umpire of the game's club may do that.");
}

Result<> check_impartial(const saved::Header& header, const Person& person) {
  if (const auto allowed = check_umpire(header, person); !allowed) return allowed;
  if (!plays_for_either(header, person.id)) return {};
  return problem(Code::forbidden, "Nobody rules on their own game. Ask another umpire.");
}

// An umpire who paused a match and then took a seat in it must not leave it stuck.
Result<> may_end_pause(const saved::Header& header, const Person& umpire) {
  const auto& log = header.conduct().log();
  const auto last =
      std::find_if(log.rbegin(), log.rend(), [](const saved::Act& act) { return act.kind() == api::ACT_KIND_PAUSED; });
  const bool own = header.conduct().pause().cause() == api::PAUSE_CAUSE_UMPIRE && last != log.rend() &&
                   last->umpire().user() == umpire.id;
  return own ? check_umpire(header, umpire) : check_impartial(header, umpire);
}

Result<> check_room_in_log(const saved::Header& header) {
  if (std::ranges::count_if(header.conduct().log(), &saved::Act::has_umpire) < max_umpire_acts) return {};
  return problem(Code::rate_limited, fmt::format("Umpires have acted {} times in this game, which is the most. "
                                                 "They may still end their own pause, or the game.",
                                                 max_umpire_acts));
}

Result<std::string> checked_note(const std::string& note) {
  return note.empty() ? note : checked_line(note, "A note", max_note_characters);
}

Result<Side> side_for_umpire(const Position& position, const std::string& id) {
  if (const auto side = position.battle->side_with_id(id)) return *side;
  return problem(Code::bad_request, fmt::format("This game has no such side. Its sides are {} and {}.",
                                                position.header->sides(0).id(), position.header->sides(1).id()));
}

void name_official(saved::Official& official, const Person& person) {
  official.set_user(person.id);
  official.set_name(person.name);
}

saved::Act& sign_act(saved::Act& act, const Person& umpire, const std::string& note = {}) {
  name_official(*act.mutable_umpire(), umpire);
  act.set_note(note);
  return act;
}

// The side that is to get the time; nothing for both.
Result<std::optional<Side>> side_given_time(const Position& position, const Person& umpire,
                                            const api::AddTimeRequest& request) {
  if (request.seconds() == 0 || request.seconds() > max_clock_seconds)
    return problem(Code::bad_request,
                   fmt::format("Add some time, and at most {}.", length_in_words(max_clock_seconds)));
  if (request.request_id().size() > max_act_id_bytes)
    return problem(Code::bad_request, fmt::format("A request id has at most {} bytes.", max_act_id_bytes));
  const auto impartial = check_impartial(*position.header, umpire);
  if (request.side().empty()) return impartial ? Result<std::optional<Side>>() : failure(impartial);
  const auto side = side_for_umpire(position, request.side());
  if (!side) return failure(side);
  // Anybody may be generous to their opponent.
  if (plays_for(*position.header, umpire.id, *side)) return failure(impartial);
  return *side;
}

Result<Ending> ending_by_verdict(const Position& position, const api::VerdictRequest& request) {
  if (request.verdict() == api::VERDICT_WIN) {
    const auto side = side_for_umpire(position, request.winner());
    if (!side) return failure(side);
    return Ending{*side, "adjudication",
                  fmt::format("An umpire awarded the game to the {}.", position.header->sides(index_of(*side)).name())};
  }
  if (!request.winner().empty()) return problem(Code::bad_request, "Only a win has a winner.");
  if (request.verdict() == api::VERDICT_DRAW)
    return Ending{std::nullopt, "adjudication", "An umpire declared the game drawn."};
  if (request.verdict() == api::VERDICT_VOID)
    return Ending{std::nullopt, "abandoned", "An umpire ended the game with no result."};
  return problem(Code::bad_request, "Choose a verdict: a win, a draw or no result.");
}

Result<> check_observer(const saved::Header& header, const Person& observer) {
  if (plays_for_either(header, observer.id))
    return problem(Code::conflict, fmt::format("{} plays in this game, and so stays in the fog.", observer.name));
  if (!may_observe(header, observer))
    return problem(Code::conflict, fmt::format("{} is not allowed into this club.", observer.name));
  return {};
}

}  // namespace

api::UmpirePowers powers_of(const saved::Header& header, const Person& person) {
  api::UmpirePowers powers;
  powers.set_umpire(umpires(header, person));
  powers.set_impartial(powers.umpire() && !plays_for_either(header, person.id));
  powers.set_sees_truth(sees_truth(header, person));
  return powers;
}

Change umpire_pause(const Position& position, const Person& umpire, const api::UmpirePauseRequest& request,
                    Moment moment) {
  const saved::Header& header = *position.header;
  if (const auto allowed = check_impartial(header, umpire); !allowed) return failure(allowed);
  const auto note = checked_note(request.note());
  if (!note) return failure(note);
  if (const auto fits = check_pause_length(request.seconds()); !fits) return failure(fits);
  if (const auto open = in_play(position); !open) return failure(open);
  const saved::Pause& pause = header.conduct().pause();
  if (pause.cause() == api::PAUSE_CAUSE_UMPIRE && pause.until() == 0 && request.seconds() == 0) return std::nullopt;
  if (const auto room = check_room_in_log(header); !room) return failure(room);
  Transition transition = begin_transition(position);
  sign_act(begin_pause(edit_conduct(transition), api::PAUSE_CAUSE_UMPIRE, request.seconds(), moment), umpire, *note);
  return transition;
}

Change umpire_resume(const Position& position, const Person& umpire, const api::UmpirePauseRequest& request,
                     Moment moment) {
  const saved::Header& header = *position.header;
  if (const auto allowed = may_end_pause(header, umpire); !allowed) return failure(allowed);
  const auto note = checked_note(request.note());
  if (!note) return failure(note);
  if (const auto open = in_play(position); !open) return failure(open);
  if (!paused(header)) return std::nullopt;
  if (header.conduct().pause().cause() != api::PAUSE_CAUSE_UMPIRE) {
    if (const auto room = check_room_in_log(header); !room) return failure(room);
  }
  Transition transition = begin_transition(position);
  sign_act(end_pause(transition, moment), umpire, *note);
  return transition;
}

Change add_time(const Position& position, const Person& umpire, const api::AddTimeRequest& request, Moment moment) {
  const saved::Header& header = *position.header;
  if (const auto allowed = check_umpire(header, umpire); !allowed) return failure(allowed);
  const auto side = side_given_time(position, umpire, request);
  if (!side) return failure(side);
  const auto note = checked_note(request.note());
  if (!note) return failure(note);
  const auto is_this = [&](const saved::Act& act) {
    return act.request_id() == request.request_id() && act.umpire().user() == umpire.id;
  };
  if (!request.request_id().empty() && std::ranges::any_of(header.conduct().log(), is_this)) return std::nullopt;
  if (const auto open = in_play(position); !open) return failure(open);
  if (!header.has_clock()) return problem(Code::conflict, "This game has no clock.");
  if (const auto room = check_room_in_log(header); !room) return failure(room);

  Transition transition = begin_transition(position);
  for (const Side given : both_sides) {
    if (side->value_or(given) == given) add_to_bank(transition, given, std::chrono::seconds(request.seconds()));
  }
  saved::Act& act =
      sign_act(log_act(edit_conduct(transition), api::ACT_KIND_TIME_ADDED, moment.now, *side), umpire, *note);
  act.set_seconds(request.seconds());
  act.set_request_id(request.request_id());
  return transition;
}

Change adjudicate(const Position& position, const Person& umpire, const api::VerdictRequest& request, Moment moment) {
  if (const auto allowed = check_impartial(*position.header, umpire); !allowed) return failure(allowed);
  const auto ending = ending_by_verdict(position, request);
  if (!ending) return failure(ending);
  const auto note = checked_note(request.note());
  if (!note) return failure(note);
  if (position.ended()) {
    const api::Outcome& outcome = position.progress.outcome();
    if (outcome.reason() == ending->reason && outcome.winner() == request.winner()) return std::nullopt;
    return failure(in_play(position));
  }
  Transition transition = end_match(position, *ending, moment.now);
  sign_act(log_act(edit_conduct(transition), api::ACT_KIND_ADJUDICATED, moment.now, ending->winner), umpire, *note)
      .set_verdict(request.verdict());
  return transition;
}

Result<> may_lift_fog(const saved::Header& header, const Person& umpire) { return check_impartial(header, umpire); }

Change lift_fog(const Position& position, const Person& umpire, const Person& observer, const std::string& note,
                Millis now) {
  const saved::Header& header = *position.header;
  if (const auto allowed = may_lift_fog(header, umpire); !allowed) return failure(allowed);
  const auto words = checked_note(note);
  if (!words) return failure(words);
  if (position.ended()) return problem(Code::conflict, "This game has ended: its record hides nothing.");
  if (const auto fit = check_observer(header, observer); !fit) return failure(fit);
  if (sees_truth(header, observer)) return std::nullopt;
  if (const auto room = check_room_in_log(header); !room) return failure(room);
  const auto& earlier = header.conduct().observers();
  const auto is_them = [&](const saved::Observer& one) { return one.who().user() == observer.id; };
  const auto index = static_cast<int>(std::ranges::find_if(earlier, is_them) - earlier.begin());
  if (index == max_observers)
    return problem(Code::rate_limited, fmt::format("At most {} people may see through a game's fog.", max_observers));

  Transition transition = begin_transition(position);
  saved::Conduct& conduct = edit_conduct(transition);
  saved::Observer& entry = index == earlier.size() ? *conduct.add_observers() : *conduct.mutable_observers(index);
  name_official(*entry.mutable_who(), observer);
  entry.set_as_umpire(observer.id == umpire.id);
  entry.set_sees(true);
  sign_act(log_act(conduct, api::ACT_KIND_FOG_LIFTED, now), umpire, *words).set_subject(index);
  return transition;
}

Change restore_fog(const Position& position, const Person& umpire, std::uint32_t observer_number, Millis now) {
  const saved::Header& header = *position.header;
  if (const auto allowed = check_umpire(header, umpire); !allowed) return failure(allowed);
  if (observer_number == 0 || std::cmp_greater(observer_number, header.conduct().observers_size()))
    return problem(Code::not_found, "This game has no such observer.");
  const auto index = static_cast<int>(observer_number - 1);
  if (!header.conduct().observers(index).sees()) return std::nullopt;
  Transition transition = begin_transition(position);
  saved::Conduct& conduct = edit_conduct(transition);
  conduct.mutable_observers(index)->set_sees(false);
  sign_act(log_act(conduct, api::ACT_KIND_FOG_RESTORED, now), umpire).set_subject(index);
  return transition;
}

Result<> may_substitute_as_umpire(const saved::Header& header, const Person& umpire) {
  if (const auto allowed = check_impartial(header, umpire); !allowed) return allowed;
  return check_room_in_log(header);
}

saved::Act& log_substitution(Transition& transition, const Person& umpire, SeatIndex seat, api::ActKind kind,
                             Millis now) {
  saved::Act& act = sign_act(log_act(edit_conduct(transition), kind, now, transition.next.side(seat)), umpire);
  act.set_subject(seat);
  return act;
}

}  // namespace bivouac
