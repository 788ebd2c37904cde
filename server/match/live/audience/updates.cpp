#include "server/match/live/audience/updates.hpp"

#include <algorithm>

#include "server/match/model/transition.hpp"

namespace bivouac {
namespace {

bool holds_back(const Position& position, Viewer viewer) {
  return viewer == Viewer::truth && position.header->broadcast().delay_turns() > 0 && !position.ended();
}

bool fit_in_a_catch_up(std::span<const Frame> updates) {
  std::size_t bytes = 0;
  for (const Frame& update : updates) bytes += update.binary().size();
  return bytes <= max_catch_up_bytes;
}

}  // namespace

std::span<const Frame> Updates::Recent::between(std::uint32_t from, std::uint32_t to) const {
  from = std::clamp(from, after, last());
  return std::span(frames).subspan(from - after, std::clamp(to, from, last()) - from);
}

void Updates::publish(const Position& before, std::span<const saved::Step> steps) {
  views_.clear();
  for (const saved::Step& step : steps) {
    for (const saved::Step::Told& told : step.told()) {
      for (const bool lean : {false, true}) publish(step, told, {static_cast<Viewer>(told.viewer()), lean});
    }
  }
  if (!holds_back(before, Viewer::truth)) return;
  for (const bool lean : {false, true}) release({Viewer::truth, lean}, before.released(Viewer::truth));
}

void Updates::publish(const saved::Step& step, const saved::Step::Told& told, Feed feed) {
  const auto recent = recent_.find(feed);
  const bool kept = recent != recent_.end() && recent->second.last() + 1 == told.seq();
  if (!kept && !match_.audience.follows(feed)) return;
  const Frame frame = update_frame(match_.position, encoded_update(step, told), feed.lean);
  if (kept) recent->second.frames.push_back(frame);
  match_.audience.publish(feed, told.seq(), frame, told.seq() > match_.position.released(feed.viewer));
}

// Nobody joins a late broadcast until all that it holds back is at hand, so this needs no read.
void Updates::release(Feed feed, std::uint32_t after) {
  const auto recent = recent_.find(feed);
  if (recent == recent_.end()) return;
  std::uint32_t seq = std::max(after, recent->second.after);
  for (const Frame& frame : recent->second.between(seq, match_.position.released(feed.viewer)))
    match_.audience.publish(feed, ++seq, frame, false);
}

std::optional<std::span<const Frame>> Updates::for_join(const Watcher& watcher, std::optional<std::uint32_t> after,
                                                        JournalReads& wanted) {
  const Feed feed = watcher.feed();
  const bool late = holds_back(match_.position, feed.viewer) && !watcher.through_fog;
  const std::uint32_t last = released_to(match_.position, watcher);
  const bool has_held_back = !late || has_updates(feed, last, wanted);
  if (after == last) return has_held_back ? std::optional(std::span<const Frame>()) : std::nullopt;
  // Before a late broadcast starts, its view says so, which the journal's first update does not.
  const bool resumes = after && *after < last && (!late || last != 1);
  if (resumes && fit_in_a_catch_up(open(feed).between(*after, last))) {
    if (!has_updates(feed, *after, wanted)) return std::nullopt;
    return open(feed).between(*after, last);
  }
  const Frame* view = whole_view(feed, late, wanted);
  return view != nullptr && has_held_back ? std::optional(std::span(view, 1)) : std::nullopt;
}

// One that has fallen behind, as it may when a fault freezes the match, starts again.
Updates::Recent& Updates::open(Feed feed) {
  const std::uint32_t latest = match_.position.seq(feed.viewer);
  Recent& recent = recent_[feed];
  if (recent.last() != latest) recent = {latest};
  return recent;
}

bool Updates::has_updates(Feed feed, std::uint32_t after, JournalReads& wanted) {
  const Recent& recent = open(feed);
  if (recent.after <= after) return true;
  JournalRead& read = wanted[feed];
  read.after = read.up_to == 0 ? after : std::min(read.after, after);
  read.up_to = recent.after;
  return false;
}

const Frame* Updates::whole_view(Feed feed, bool late, JournalReads& wanted) {
  const Position& position = match_.position;
  if (late) {
    const auto past = past_views_.find(feed);
    if (past != past_views_.end() && past->second.seq == position.released(feed.viewer)) return &past->second.frame;
    wanted[feed].view_at = position.released(feed.viewer);
    return nullptr;
  }
  if (!views_.contains(feed))
    views_.emplace(feed, update_frame(position, position.whole_update(feed.viewer).SerializeAsString(), feed.lean));
  return &views_.at(feed);
}

void Updates::take(const JournalReads& reads) {
  for (const auto& [feed, read] : reads) {
    if (read.view) past_views_.insert_or_assign(feed, PastView{*read.view_at, *read.view});
    const auto found = recent_.find(feed);
    if (found == recent_.end() || found->second.after != read.up_to) continue;
    Recent& recent = found->second;
    recent.frames.insert(recent.frames.begin(), read.updates.begin(), read.updates.end());
    recent.after -= static_cast<std::uint32_t>(read.updates.size());
  }
}

bool Updates::forget() {
  views_.clear();
  past_views_.clear();
  std::erase_if(recent_, [this](const auto& entry) {
    return !holds_back(match_.position, entry.first.viewer) || !match_.audience.follows(entry.first);
  });
  for (auto& [feed, recent] : recent_) {
    const auto held = recent.between(match_.position.released(feed.viewer), recent.last());
    recent = {recent.last() - static_cast<std::uint32_t>(held.size()), {held.begin(), held.end()}};
  }
  return !recent_.empty();
}

}  // namespace bivouac
