#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/match/model/position.hpp"

namespace bivouac {

// A change to a match that has been worked out but not committed. Nobody may hear of it yet.
struct Transition {
  Position next;
  std::optional<saved::Step> step;  // absent if the game itself did not move
  std::string request;

  // What to store for it. `before` is null for a new match.
  [[nodiscard]] MatchWrite write(const Position* before) const;
};

// A transition, or nothing if the request has been met already.
using Change = Result<std::optional<Transition>>;

// Everyone who has or has had a part in it. Their lists may show it, and their merging or deletion must find it.
std::vector<UserId> users_named_in(const saved::Header& header);

// A transition that so far changes nothing but the revision.
Transition begin_transition(const Position& position);
// The transition's own copy of the header, to change.
saved::Header& edit_header(Transition& transition);

// Adds the journal's next step, which tells each viewer their news, and everyone any change in who is awaited.
// `answered` gets an update even if it has no news.
saved::Step& add_step(Transition& transition, const Position& before, PerViewer<News> news, Millis now,
                      std::optional<Viewer> answered = {});
// Adds the first step, which tells each viewer the whole view.
void add_first_step(Transition& transition, Millis now);

// How a seat's request id is stored: ids are the seat's own, so two seats may use the same one, as may a substitute.
std::string request_key(const saved::Seat& seat, std::string_view request_id);
std::string_view request_id_in(std::string_view key);

// Whether anybody saw the step but the side that made it.
bool seen_by_others(const Position& position, const saved::Step& step);

// The encoded Update that a step holds for one of its viewers.
std::string encoded_update(const saved::Step& step, const saved::Step::Told& told);
// Throws BrokenInvariant if the row is damaged.
saved::Step read_step(const StepRow& row);

}  // namespace bivouac
