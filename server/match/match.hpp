#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "server/match/audience.hpp"
#include "server/match/seating.hpp"
#include "server/match/uptime.hpp"

namespace bivouac {

inline constexpr std::size_t max_request_id_bytes = 64;
inline constexpr std::size_t max_chat_characters = 500;
inline constexpr int chat_lines_on_joining = 200;
// A join that has missed more than this gets the whole view instead.
inline constexpr std::size_t max_catch_up_bytes = std::size_t{1024} * 1024;

// Between tries at what the server must do by itself, while the database fails.
inline constexpr Millis retry_pause{1000};

// Since the server started.
struct Tallies {
  std::uint64_t started = 0;
  std::uint64_t ended = 0;
  std::uint64_t frozen = 0;
};

// What every match of a server shares.
struct Venue {
  Loop& loop;
  MatchStore& store;
  Catalog& catalog;
  // The pause after a bot's order that somebody could see.
  Millis bot_pace{700};
  // Called when a list of matches would show this one differently.
  std::function<void(const Position&)> on_listing_change;
  Uptime uptime{loop, store};
  Tallies tallies;
};

// A match in memory. It does one thing at a time, and tells nobody of a change until that is committed.
class Match : public std::enable_shared_from_this<Match> {
 public:
  Match(Venue& venue, const StoredMatch& stored, Position position);

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] std::uint32_t spectators() const { return audience_.spectators(); }
  // Whether dropping it from memory would change nothing.
  [[nodiscard]] bool idle() const;

  // Works out a change from the current position, commits it and publishes it.
  void change(std::function<Change(const Position&)> make, Done<> done);
  void submit(SeatIndex seat, api::ClientFrame::Submit order, Done<> done);
  // Every step of a match that has ended.
  void journal(Done<std::vector<StepRow>> done);

  // Sends the watcher all that a join brings, and from then on keeps it informed.
  void join(std::shared_ptr<Watcher> watcher, std::optional<std::uint32_t> after, Done<> done);
  void leave(const Watcher& watcher);
  void say(const Watcher& speaker, const std::string& text, Done<> done);

  [[nodiscard]] Result<api::View> spectators_view();
  [[nodiscard]] Result<std::vector<api::Order>> suggest(SeatIndex seat);
  [[nodiscard]] Result<api::Offers> offers(SeatIndex seat, std::uint32_t unit);
  [[nodiscard]] Result<api::Preview> preview(SeatIndex seat, const api::Order& draft);
  void hint(SeatIndex seat, Done<api::Order> done);

  // Starts whatever the server itself must do next: a bot's order, a question's deadline, or a clock's.
  void attend();

 private:
  // A task runs when the one before it has finished, and calls `finish` exactly once.
  struct Task {
    std::function<void()> run;
    Done<> done;
  };

  // match.cpp
  void enqueue(std::function<void()> run, Done<> done);
  void run_next();
  void finish(const Result<>& result);
  void commit(const std::function<Change(const Position&)>& make);
  void adopt(Position next, const kept::Step* step);
  void reload(std::function<void()> then);
  void resync();
  void remember(const std::vector<std::string>& requests);
  std::unexpected<Problem> freeze(std::string_view cause);
  template <typename T>
  void read(std::function<Result<T>(MatchTables&)> work, std::function<void(T)> then);
  template <typename Work>
  auto guarded(Work work) -> decltype(work());

  // match_audience.cpp
  void admit(const std::shared_ptr<Watcher>& watcher, std::optional<std::uint32_t> after,
             const std::vector<StepRow>& rows, const api::Chat& chat);
  void send_what_was_missed(std::function<void()> then);
  void reveal_chat();
  void audience_changed();
  [[nodiscard]] Frame presence_frame() const;

  // match_advice.cpp
  const api::View& view_for(SeatIndex seat);
  void think(SeatIndex seat, const std::string& level, Done<api::Order> done);
  void attend_to_bots();
  void play_bot(SeatIndex seat);

  // match_deadlines.cpp
  void attend_to_question();
  void attend_to_clocks();
  void end_if_out_of_time();

  Venue& venue_;
  MatchKey key_;
  Position position_;
  Audience audience_;
  std::vector<std::uint64_t> requests_;  // fingerprints of the accepted ones, in order of value

  std::list<Task> tasks_;  // the first is running
  bool running_ = false;
  bool dispatching_ = false;
  bool in_doubt_ = false;  // a commit failed, so the database may be ahead
  bool frozen_ = false;
  Timer resync_timer_;

  std::optional<std::pair<Viewer, api::View>> last_view_;
  Timer presence_timer_;
  Timer question_timer_;
  Millis question_deadline_{0};
  Timer clock_timer_;
  std::shared_ptr<void> uptime_running_;
  Timer bot_timer_;
  bool bot_at_work_ = false;
  bool last_step_was_seen_ = false;
};

// An exception from the rules or from damaged data freezes this match, and no other.
template <typename Work>
auto Match::guarded(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& error) {
    return freeze(error.what());
  }
}

// A read on behalf of the running task, which fails if the read does. `then` finishes the task.
template <typename T>
void Match::read(std::function<Result<T>(MatchTables&)> work, std::function<void(T)> then) {
  venue_.store.transact<T>(std::move(work), [self = shared_from_this(), then = std::move(then)](Result<T> found) {
    const auto used = self->guarded([&]() -> Result<> {
      if (!found) return failure(found);
      then(*std::move(found));
      return {};
    });
    if (!used) self->finish(used);
  });
}

}  // namespace bivouac
