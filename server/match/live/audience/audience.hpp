#pragma once

#include <array>
#include <compare>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "server/base/frame.hpp"
#include "server/match/model/access.hpp"

namespace bivouac {

// One viewer's updates in one form. All who follow a feed are sent the same bytes.
struct Feed {
  Viewer viewer;
  bool lean;

  auto operator<=>(const Feed&) const = default;
};

// One socket's place at a match.
struct Watcher : Place {
  std::shared_ptr<Outbox> outbox;
  Person person;
  bool lean = false;
  std::uint32_t seq = 0;  // the last that it was sent
  bool dismissed = false;
  SteadyTime attentive_until;

  [[nodiscard]] Feed feed() const { return {viewer, lean}; }

 private:
  friend class Audience;

  std::optional<std::list<std::shared_ptr<Watcher>>::iterator> entry_;
  std::size_t next_delivery_ = 0;
};

// Everyone connected to one match. Its players are served at once. So are a few spectators, but a crowd is served a
// part at a time between other work, each spectator in the order of sending.
class Audience {
 public:
  static constexpr std::size_t spectators_a_pass = 128;

  explicit Audience(Loop& loop) : loop_(loop) {}

  void add(const std::shared_ptr<Watcher>& watcher);
  // Whether it was there.
  bool remove(Watcher& watcher);
  // Dismisses each watcher who may no longer have their place, and says whether there was one.
  bool review(const Position& position);

  [[nodiscard]] std::size_t size() const { return players_.size() + spectators_.size(); }
  [[nodiscard]] bool follows(Feed feed) const { return followers_[feed.viewer][feed.lean ? 1 : 0] > 0; }
  [[nodiscard]] Attendance attendance(SteadyTime now) const;

  // Sends an update to those of the feed whose next it is. One that a late broadcast holds back goes only through the
  // fog.
  void publish(Feed feed, std::uint32_t seq, const Frame& update, bool held_back);
  void send_all(const Frame& frame, const Watcher* but = nullptr);

  // Calls `deliver` for each who is here now. It may be called later, so it must own all that it reads.
  template <typename Deliver>
  void for_each(const Deliver& deliver) {
    for_each_player(deliver);
    for_each_spectator(deliver);
  }

  template <typename Deliver>
  void for_each_player(const Deliver& deliver) {
    for (const auto& player : players_) deliver(*player);
  }

 private:
  using Watchers = std::list<std::shared_ptr<Watcher>>;

  template <typename Deliver>
  void for_each_spectator(const Deliver& deliver) {
    if (!deliveries_.empty() || spectators_.size() > spectators_a_pass) return deliver_later(deliver);
    for (const auto& spectator : spectators_) deliver(*spectator);
  }

  void deliver_later(std::function<void(Watcher&)> deliver);
  void pass_soon();
  void pass();

  Loop& loop_;
  Watchers players_;
  Watchers spectators_;  // whoever has the most deliveries to come is first
  PerViewer<std::array<std::uint32_t, 2>> followers_{};
  std::vector<std::function<void(Watcher&)>> deliveries_;  // that some spectator has yet to get
  std::size_t deliveries_made_ = 0;                        // before those
  Timer pass_timer_;
};

}  // namespace bivouac
