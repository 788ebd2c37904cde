#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/match/live/audience/joins.hpp"
#include "server/match/live/audience/record_copies.hpp"
#include "server/match/live/bot_driver.hpp"
#include "server/match/live/deadline_timer.hpp"

namespace bivouac {

inline constexpr std::size_t max_request_id_bytes = 64;

// A match in memory. It does one thing at a time, and tells nobody of a change until that is committed.
class Match : public std::enable_shared_from_this<Match> {
 public:
  // Its bots and deadlines start at once.
  static std::shared_ptr<Match> load(MatchContext& context, const StoredMatch& stored, Position position);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  [[nodiscard]] MatchKey key() const { return core_.key; }
  [[nodiscard]] const Position& position() const { return core_.position; }
  [[nodiscard]] Moment moment() const { return core_.context.moment(); }
  [[nodiscard]] api::MatchInfo info(const Person& reader) const;
  // Whether dropping it from memory would change nothing.
  [[nodiscard]] bool idle() const { return core_.unattended() && !deadlines_.waiting() && !bots_.busy(); }

  Advisor& advisor() { return advisor_; }
  ChatRelay& chat() { return chat_; }
  Presence& presence() { return presence_; }
  RecordCopies& record() { return record_; }
  Replica& replica() { return replica_; }

  void submit(std::shared_ptr<const Watcher> player, api::ClientFrame::Submit order, Done<> done);
  // Works out a change from the current position, commits it and publishes it.
  void change(MakeChange make, Done<> done);

  // Gives the watcher its place, sends it all that a join brings, and from then on keeps it informed.
  void join(std::shared_ptr<Watcher> watcher, const api::ClientFrame::Join& request, Done<> done);
  void leave(Watcher& watcher);
  // Dismisses whoever has lost the right to their place.
  void review_audience();

  // Takes the match's bots and deadlines in hand, and gives the time at which a server must look again.
  void run_job(Done<std::optional<Millis>> done);
  // Another server may have changed it.
  void on_hint(ChangeHint::Kind kind);
  void compare_with(const MatchVersion& stored);

 private:
  Match(MatchContext& context, MatchKey key, Position position);

  // The steps of a change, in order.
  Result<> work_out(const MakeChange& make, bool just_reloaded);
  Result<> conclude(const MakeChange& make, Change made, bool just_reloaded);
  Result<> reload_and_work_out(const MakeChange& make);
  Result<> commit(const MakeChange& make, Transition transition);
  void committed(Transition& transition);
  void adopt(Position next, std::span<const saved::Step> steps);

  void send_info();
  void send_info_to(Side side);
  void start_timers();
  void on_freeze(std::string_view cause);

  MatchCore core_;
  Replica replica_;
  Presence presence_{core_};
  ChatRelay chat_{core_, replica_};
  Updates updates_{core_};
  Joins joins_{core_, replica_, updates_, presence_, chat_};
  RecordCopies record_{core_};
  Advisor advisor_{core_};
  BotDriver bots_;
  DeadlineTimer deadlines_;
};

}  // namespace bivouac
