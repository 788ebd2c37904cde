#include "server/match/live/audience/catch_up.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "rules/core/phrases.hpp"
#include "server/match/model/transition.hpp"

namespace bivouac {
namespace {

constexpr std::uint32_t max_rows_a_read = 256;
constexpr const char* whole_journal = "the journal holds every update";

// The steps from `first` up to but not including `end`.
std::vector<StepRow> rows_between(MatchTables& tables, MatchKey match, std::uint32_t first, std::uint32_t end) {
  ensure(first < end, whole_journal);
  auto rows = tables.steps(match, first, static_cast<int>(end - first));
  ensure(rows.size() == end - first && rows.back().number == end - 1, whole_journal);
  return rows;
}

const saved::Step::Told* told_to(Viewer viewer, const saved::Step& step) {
  const auto told = std::ranges::find(step.told(), static_cast<std::uint32_t>(viewer), &saved::Step::Told::viewer);
  return told == step.told().end() ? nullptr : &*told;
}

// A step gives a viewer one update or none. So this reads backwards, first as many steps as there are updates to find,
// and then twice as many each time.
std::vector<Frame> read_updates(MatchTables& tables, MatchKey match, const Position& position, Feed feed,
                                const JournalRead& read) {
  std::vector<Frame> updates;
  std::uint32_t seq = read.up_to;
  std::size_t released_bytes = 0;
  const auto wants_more = [&] { return seq > read.after && released_bytes <= max_catch_up_bytes; };
  std::uint32_t end = position.progress.steps() - (position.seq(feed.viewer) - seq);
  for (std::uint32_t count = seq - read.after; wants_more(); end -= count, count *= 2) {
    count = std::min({count, max_rows_a_read, end});
    const auto rows = rows_between(tables, match, end - count, end);
    for (auto row = rows.rbegin(); row != rows.rend() && wants_more(); ++row) {
      const saved::Step step = read_step(*row);
      const saved::Step::Told* told = told_to(feed.viewer, step);
      if (told == nullptr || told->seq() > seq) continue;
      ensure(told->seq() == seq, whole_journal);
      updates.push_back(update_frame(position, encoded_update(step, *told), feed.lean));
      if (seq-- <= position.released(feed.viewer)) released_bytes += updates.back().binary().size();
    }
  }
  std::ranges::reverse(updates);
  return updates;
}

// The whole view as it stood at an earlier seq.
api::Update read_past_view(MatchTables& tables, MatchKey match, const Position& position, Viewer viewer,
                           std::uint32_t seq) {
  api::View view;
  api::Update update;
  for (std::uint32_t first = 0, end = 0; update.seq() < seq; first = end) {
    end = std::min(first + std::min(seq - update.seq(), max_rows_a_read), position.progress.steps());
    for (const StepRow& row : rows_between(tables, match, first, end)) {
      const saved::Step step = read_step(row);
      const saved::Step::Told* told = told_to(viewer, step);
      if (told == nullptr) continue;
      ensure(told->seq() == update.seq() + 1, whole_journal);
      ensure(update.ParseFromString(encoded_update(step, *told)), "a stored update can be read");
      if (update.has_view()) view = update.view();
      if (update.has_changes()) position.open_rules().apply_changes(view, update.changes());
    }
  }
  update.clear_changes();
  update.clear_events();
  *update.mutable_view() = std::move(view);
  return update;
}

std::string prompt_before_broadcast(const saved::Header& header) {
  const auto delay = static_cast<int>(header.broadcast().delay_turns());
  return fmt::format("This broadcast is {} late. It starts when the players begin turn {}.",
                     phrases::counted(delay, "turn"), broadcast_starts_in_turn(header));
}

}  // namespace

void read_journal(MatchTables& tables, MatchKey match, const Position& position, JournalReads& reads) {
  for (auto& [feed, read] : reads) {
    read.updates = read_updates(tables, match, position, feed, read);
    if (!read.view_at) continue;
    api::Update update = read_past_view(tables, match, position, feed.viewer, *read.view_at);
    // The first update shows the scenario's set-up, which the players may since have changed.
    if (read.view_at == 1U) update.mutable_view()->set_prompt(prompt_before_broadcast(*position.header));
    read.view = update_frame(position, update.SerializeAsString(), feed.lean);
  }
}

Frame update_frame(const Position& position, const std::string& encoded_update, bool lean) {
  return lean ? Frame::of_update(position.open_rules().lean(encoded_update)) : Frame::of_update(encoded_update);
}

}  // namespace bivouac
