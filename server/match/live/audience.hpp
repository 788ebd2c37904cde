#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/base/frame.hpp"
#include "server/match/model/access.hpp"

namespace bivouac {

// One socket's place at a match.
struct Watcher : Place {
  std::shared_ptr<Outbox> outbox;
  Person person;
  std::uint32_t seq = 0;  // the last that it was sent
  bool dismissed = false;
  Millis attentive_until{};
};

// Everyone connected to one match, and what each is sent.
class Audience {
 public:
  void add(std::shared_ptr<Watcher> watcher);
  // Whether it was there.
  bool remove(const Watcher& watcher);
  // Dismisses each watcher who may no longer have their place, and says whether there was one.
  bool review(const Position& position);

  [[nodiscard]] std::size_t size() const { return watchers_.size(); }
  [[nodiscard]] Attendance attendance(Millis now) const;

  // Sends each watcher the step's update for its viewer, if that is its next and is released.
  void publish(const Position& position, const saved::Step& step);
  // The lowest seq of any watcher who has not had all that is released.
  [[nodiscard]] std::optional<std::uint32_t> furthest_behind(const Position& position) const;

  void send_all(const Frame& frame, const Watcher* but = nullptr) const;
  void send_info(const Position& position) const;
  // To that side's players alone.
  void send_info(const Position& position, Side side) const;
  void send_chat(const Position& position, const api::Chat& chat) const;

 private:
  std::vector<std::shared_ptr<Watcher>> watchers_;  // the players come first, and are served first
  std::size_t players_ = 0;
};

Frame info_frame(const Position& position, const Person& reader);

}  // namespace bivouac
