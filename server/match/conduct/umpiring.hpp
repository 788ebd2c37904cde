// An umpire's acts. Each checks that the caller may, and is logged for all to see.
#pragma once

#include <cstdint>

#include "server/match/time/deadlines.hpp"

namespace bivouac {

inline constexpr std::size_t max_note_characters = 200;
// Beyond these, only what ends an umpire's pause, someone's sight or the match is allowed.
inline constexpr int max_umpire_acts = 200;
inline constexpr int max_observers = 20;

api::UmpirePowers powers_of(const saved::Header& header, const Person& person);

Change umpire_pause(const Position& position, const Person& umpire, const api::UmpirePauseRequest& request,
                    Moment moment);
Change umpire_resume(const Position& position, const Person& umpire, const api::UmpirePauseRequest& request,
                     Moment moment);
Change add_time(const Position& position, const Person& umpire, const api::AddTimeRequest& request, Moment moment);
Change adjudicate(const Position& position, const Person& umpire, const api::VerdictRequest& request, Moment moment);

// Why the caller may not let anyone through the fog.
Result<> may_lift_fog(const saved::Header& header, const Person& umpire);
Change lift_fog(const Position& position, const Person& umpire, const Person& observer, const std::string& note,
                Millis now);
Change restore_fog(const Position& position, const Person& umpire, std::uint32_t observer_number, Millis now);

// Why the caller may not pass on a seat as an umpire.
Result<> may_substitute_as_umpire(const saved::Header& header, const Person& umpire);
// For the transition in which they do. `kind` is ACT_KIND_SUBSTITUTE_INVITED, ACT_KIND_SUBSTITUTE_WITHDRAWN or
// ACT_KIND_BOT_SEATED.
saved::Act& log_substitution(Transition& transition, const Person& umpire, SeatIndex seat, api::ActKind kind,
                             Millis now);

}  // namespace bivouac
