// Reads from the journal what those who join a match have missed. It runs in a query, and not on the loop.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/match/live/audience/audience.hpp"

namespace bivouac {

// A join that has missed more than this gets the whole view instead.
inline constexpr std::size_t max_catch_up_bytes = std::size_t{1024} * 1024;

// What is wanted of one feed, and then what was found.
struct JournalRead {
  // The updates with a seq above `after`, and up to `up_to`.
  std::uint32_t after = 0;
  std::uint32_t up_to = 0;
  // For a late broadcast: the whole view as it stood at this seq.
  std::optional<std::uint32_t> view_at;

  // Oldest first. They end at `up_to`, but go back no further than a join is ever sent.
  std::vector<Frame> updates;
  std::optional<Frame> view;
};
using JournalReads = std::map<Feed, JournalRead>;

// Throws BrokenInvariant if a row is missing or damaged.
void read_journal(MatchTables& tables, MatchKey match, const Position& position, JournalReads& reads);

Frame update_frame(const Position& position, const std::string& encoded_update, bool lean);

}  // namespace bivouac
