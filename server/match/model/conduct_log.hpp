// What pauses, holidays, draws and umpires' acts share. All of it is in the header, and known to every viewer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/match/model/transition.hpp"

namespace bivouac {

inline bool paused(const saved::Header& header) { return header.conduct().has_pause(); }
inline Side maker_of(const saved::Offer& offer) { return offer.side() == 0 ? Side::first : Side::second; }
// Why no order but resignation can be given, if the match is paused.
Result<> not_paused(const saved::Header& header);

// Whether the match has ended in a way that says who played better: it was played, and not abandoned.
bool ending_counts(const saved::Progress& progress);

// Of the log. 0 if it is empty.
std::uint32_t last_act_number(const saved::Header& header);

// Somebody else passed the seat on, and the user has not had it back.
bool was_taken_from(const saved::Header& header, SeatIndex seat, UserId user);
// The observers, and the umpires and players whom the log names.
std::vector<UserId> officials_of(const saved::Header& header);
// Gives one of them another id and name, and says whether that changed anything.
bool restate_official(saved::Header& header, UserId user, UserId holder, const std::string& name);

// The rest is for those who write the conduct.

const saved::SideConduct& conduct_of(const saved::Header& header, Side side);
saved::SideConduct& conduct_of(saved::Conduct& conduct, Side side);
// A copy of the header is made at each call, so keep the result.
saved::Conduct& edit_conduct(Transition& transition);
saved::Act& log_act(saved::Conduct& conduct, api::ActKind kind, Millis now, std::optional<Side> side = {});

// Bots hold all its seats.
bool left_to_bots(const saved::Header& header, Side side);
inline bool bots_alone(const saved::Header& header) {
  return left_to_bots(header, Side::first) && left_to_bots(header, Side::second);
}
// The sides whose captain the user is, of which there must be one.
Result<std::vector<Side>> sides_led_by(const saved::Header& header, UserId user);

}  // namespace bivouac
