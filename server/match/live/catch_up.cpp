#include "server/match/live/catch_up.hpp"

#include <fmt/format.h>

#include "server/match/model/transition.hpp"

namespace bivouac {
namespace {

// One viewer's encoded updates with a seq above `after` and up to `last`.
std::vector<std::string> updates_between(const std::vector<StepRow>& rows, Viewer viewer, std::uint32_t after,
                                         std::uint32_t last) {
  std::vector<std::string> updates;
  for (const StepRow& row : rows) {
    const saved::Step step = read_step(row);
    for (const saved::Step::Told& told : step.told()) {
      if (std::cmp_equal(told.viewer(), index_of(viewer)) && told.seq() > after && told.seq() <= last) {
        updates.push_back(encoded_update(step, told));
      }
    }
  }
  ensure(updates.size() == last - after, "the journal holds every update");
  return updates;
}

// The whole view as it stood at an earlier seq, for a late broadcast.
api::Update past_update(const Position& position, const std::vector<StepRow>& rows, Viewer viewer, std::uint32_t seq) {
  api::View view;
  api::Update update;
  for (const std::string& encoded : updates_between(rows, viewer, 0, seq)) {
    ensure(update.ParseFromString(encoded), "a stored update can be read");
    if (update.has_view()) view = update.view();
    if (update.has_changes()) position.open_rules().apply_changes(view, update.changes());
  }
  update.clear_changes();
  update.clear_events();
  *update.mutable_view() = std::move(view);
  return update;
}

// The first update shows the scenario's set-up, which the players may since have changed.
api::Update update_before_broadcast(const Position& position, const std::vector<StepRow>& rows) {
  const std::uint32_t delay = position.header->broadcast().delay_turns();
  api::Update update = past_update(position, rows, Viewer::truth, 1);
  update.mutable_view()->set_prompt(
      fmt::format("This broadcast is {} {} late. It starts when the players begin turn {}.", delay,
                  delay == 1 ? "turn" : "turns", broadcast_starts_in_turn(*position.header)));
  return update;
}

bool waits_for_broadcast(const Position& position, const Place& place) {
  return place.viewer == Viewer::truth && !place.through_fog && broadcast_starts_in_turn(*position.header) != 0 &&
         released_to(position, place) == 1;
}

}  // namespace

std::optional<std::uint32_t> first_step_needed(const Position& position, const Place& place,
                                               std::optional<std::uint32_t> after) {
  const std::uint32_t latest = position.seq(place.viewer);
  if (released_to(position, place) < latest || waits_for_broadcast(position, place)) return 0;
  // A step gives a viewer at most one update, so the update after seq N is in step N or a later one.
  return after && *after < latest ? after : std::nullopt;
}

std::vector<std::string> updates_on_joining(const Position& position, const std::vector<StepRow>& rows,
                                            const Place& place, std::optional<std::uint32_t> after) {
  if (waits_for_broadcast(position, place) && after != 1U)
    return {update_before_broadcast(position, rows).SerializeAsString()};
  const Viewer viewer = place.viewer;
  const std::uint32_t last = released_to(position, place);
  if (after && *after <= last) {
    auto missed = updates_between(rows, viewer, *after, last);
    std::size_t bytes = 0;
    for (const std::string& update : missed) bytes += update.size();
    if (bytes <= max_catch_up_bytes) return missed;
  }
  const bool late = last < position.seq(viewer);
  return {(late ? past_update(position, rows, viewer, last) : position.whole_update(viewer)).SerializeAsString()};
}

}  // namespace bivouac
