#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "server/match/live/audience/catch_up.hpp"
#include "server/match/live/match_core.hpp"

namespace bivouac {

// Makes the frame of each update once, for the audience and for those who join. It keeps the frames that joins have
// needed, and those that a late broadcast holds back.
class Updates {
 public:
  explicit Updates(MatchCore& match) : match_(match) {}

  // The match has come to its position by these steps.
  void publish(const Position& before, std::span<const saved::Step> steps);

  // What a watcher who has had all up to `after` is sent: the updates since, or one with the whole view. They last
  // until the next call. If the journal must be read first, it gives nothing and adds that to `wanted`.
  std::optional<std::span<const Frame>> for_join(const Watcher& watcher, std::optional<std::uint32_t> after,
                                                 JournalReads& wanted);
  void take(const JournalReads& reads);
  // Drops all but what a late broadcast's audience has yet to get, and says whether there is such an audience.
  bool forget();

 private:
  // A feed's newest updates, with no gap. From when it is opened, each new one is added.
  struct Recent {
    std::uint32_t after;  // the seq before the first
    std::vector<Frame> frames;

    [[nodiscard]] std::uint32_t last() const { return after + static_cast<std::uint32_t>(frames.size()); }
    // Those that it has, with a seq above `from` and up to `to`.
    [[nodiscard]] std::span<const Frame> between(std::uint32_t from, std::uint32_t to) const;
  };
  struct PastView {
    std::uint32_t seq;
    Frame frame;
  };

  void publish(const saved::Step& step, const saved::Step::Told& told, Feed feed);
  void release(Feed feed, std::uint32_t after);

  Recent& open(Feed feed);
  // Whether all the updates above `after` are at hand. Any that are not are added to `wanted`.
  bool has_updates(Feed feed, std::uint32_t after, JournalReads& wanted);
  const Frame* whole_view(Feed feed, bool late, JournalReads& wanted);

  MatchCore& match_;
  std::map<Feed, Recent> recent_;
  std::map<Feed, Frame> views_;  // of the current position
  std::map<Feed, PastView> past_views_;
};

}  // namespace bivouac
