#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/match/live/chat.hpp"
#include "server/match/live/context.hpp"
#include "server/match/seats/seating.hpp"

namespace bivouac {

inline constexpr std::size_t max_request_id_bytes = 64;
// A join that has missed more than this gets the whole view instead.
inline constexpr std::size_t max_catch_up_bytes = std::size_t{1024} * 1024;

// In a larger audience, comings and goings are announced together, or each would cost a frame to everyone.
inline constexpr std::size_t small_audience = 32;

// Between tries at what the server must do by itself, while the database fails.
inline constexpr Millis retry_pause{1000};

// A match in memory. It does one thing at a time, and tells nobody of a change until that is committed.
class Match : public std::enable_shared_from_this<Match> {
 public:
  Match(MatchContext& context, const StoredMatch& stored, Position position);

  [[nodiscard]] MatchKey key() const { return key_; }
  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] std::uint32_t spectators() const { return attendance().spectators; }
  [[nodiscard]] Moment moment() const { return context_.moment(); }
  // The users who are connected in a seat, on any server.
  void players_present(Done<std::vector<UserId>> done);
  // Whether dropping it from memory would change nothing.
  [[nodiscard]] bool idle() const;

  // Works out a change from the current position, commits it and publishes it.
  void change(std::function<Change(const Position&)> make, Done<> done);
  void submit(std::shared_ptr<const Watcher> player, api::ClientFrame::Submit order, Done<> done);
  // Every step of a match that has ended.
  void journal(Done<std::vector<StepRow>> done);

  // Gives the watcher its place, sends it all that a join brings, and from then on keeps it informed.
  void join(std::shared_ptr<Watcher> watcher, const api::ClientFrame::Join& request, Done<> done);
  void leave(const Watcher& watcher);
  // Dismisses whoever has lost the right to their place.
  void review_audience();
  void say(std::shared_ptr<const Watcher> speaker, const api::ClientFrame::Say& said, Done<> done);

  [[nodiscard]] Result<api::View> spectators_view();
  [[nodiscard]] Result<std::vector<api::Order>> suggest(SeatIndex seat);
  [[nodiscard]] Result<api::Offers> offers(SeatIndex seat, std::uint32_t unit);
  [[nodiscard]] Result<api::Preview> preview(SeatIndex seat, const api::Order& draft);
  void hint(SeatIndex seat, Done<api::Order> done);

  // Starts whatever the server itself must do next: a bot's order, or a deadline.
  void attend();
  // Corrects the audience, who have been counting down while the clocks stood still.
  void tell_time();
  // Takes the match's bots and deadlines in hand, and gives the time at which a server must look again.
  void run_job(Done<std::optional<Millis>> done);

  // Calls back once this copy has all that any server had committed.
  void bring_up_to_date(Done<> done);
  // Another server may have changed the match, or its chat and company.
  void hear_of_change();
  void hear_of_company();
  // Does either of those, if there is need.
  void compare_with(const MatchVersion& stored);

 private:
  // A task runs when the one before it has finished, and calls `finish` exactly once.
  struct Task {
    std::function<void()> run;
    Done<> done;
    bool checked = false;  // the copy has been brought up to date since the task began
  };

  // match.cpp
  void enqueue(std::function<void()> run, Done<> done);
  void run_next();
  void run_again();
  void finish(const Result<>& result);
  void commit(const std::function<Change(const Position&)>& make);
  void adopt(Position next, std::span<const saved::Step> steps);
  void remember(const std::string& request);
  std::unexpected<Problem> freeze(std::string_view cause);
  template <typename T>
  void read(std::function<Result<T>(MatchTables&)> work, std::function<void(T)> then);
  template <typename Work>
  auto guarded(Work work) -> decltype(work());

  // match_sync.cpp
  bool check_copy_first();
  void reload(std::function<void()> then);
  void resync();

  // match_audience.cpp
  void admit(const std::shared_ptr<Watcher>& watcher, std::optional<std::uint32_t> after,
             const std::vector<StepRow>& rows, const api::Chat& chat);
  void send_what_was_missed(std::function<void()> then);

  // match_company.cpp
  void pass_on(const api::Chat& chat);
  void reveal_chat();
  void audience_changed(const Watcher* newcomer = nullptr);
  void announce_presence(const Watcher* newcomer = nullptr);
  [[nodiscard]] Attendance attendance() const;
  [[nodiscard]] Frame presence_frame(bool with_clocks) const;

  // match_advice.cpp
  const api::View& view_for(SeatIndex seat);
  void think(SeatIndex seat, const std::string& level, Done<api::Order> done);
  void attend_to_bots();
  void play_bot(SeatIndex seat);

  // match_deadlines.cpp
  void attend_to_deadline();
  void meet_deadline(Done<> done);
  void stop_clocks();

  MatchContext& context_;
  MatchKey key_;
  Position position_;
  Audience audience_;
  std::vector<std::uint64_t> requests_;  // fingerprints of the accepted ones, in order of value

  std::list<Task> tasks_;  // the first is running
  bool running_ = false;
  bool dispatching_ = false;
  bool in_doubt_ = false;  // a commit failed, so the database may be ahead
  bool frozen_ = false;
  bool change_heard_ = false;  // and a task waits to read it
  bool company_heard_ = false;
  Timer resync_timer_;

  std::optional<std::pair<Viewer, api::View>> last_view_;
  Timer presence_timer_;
  ChatMarks chat_marks_;
  Attendance elsewhere_;
  Attendance told_others_;
  Timer deadline_timer_;
  std::shared_ptr<void> uptime_held_;
  bool on_duty_;  // this server plays the bots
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

// Work on the database for the running task, which fails if the work does. `then` finishes the task.
template <typename T>
void Match::read(std::function<Result<T>(MatchTables&)> work, std::function<void(T)> then) {
  context_.store.transact<T>(std::move(work), [self = shared_from_this(), then = std::move(then)](Result<T> found) {
    const auto used = self->guarded([&]() -> Result<> {
      if (!found) return failure(found);
      then(*std::move(found));
      return {};
    });
    if (!used) self->finish(used);
  });
}

}  // namespace bivouac
