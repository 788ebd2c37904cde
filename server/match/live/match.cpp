// A match's queue of tasks, and its commits.
#include "server/match/live/match.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/base/secrets.hpp"
#include "server/match/live/commit.hpp"
#include "server/match/model/play.hpp"
#include "server/match/reports/summary.hpp"

namespace bivouac {
namespace {

std::unexpected<Problem> frozen_problem() {
  return problem(Code::conflict,
                 "This match is frozen by a fault in the server. Its orders so far are safe; please tell the host.");
}

}  // namespace

Match::Match(MatchContext& context, const StoredMatch& stored, Position position)
    : context_(context), key_(stored.key), position_(std::move(position)), on_duty_(!context.store.shared()) {
  for (const StepRow& row : stored.steps) {
    if (row.number < position_.progress.steps()) requests_.push_back(fingerprint(row.request));
  }
  std::ranges::sort(requests_);
}

bool Match::idle() const { return tasks_.empty() && audience_.size() == 0 && !deadline_timer_ && !bot_at_work_; }

void Match::remember(const std::string& request) {
  if (request.empty()) return;
  const std::uint64_t print = fingerprint(request);
  requests_.insert(std::ranges::lower_bound(requests_, print), print);
}

std::unexpected<Problem> Match::freeze(std::string_view cause) {
  spdlog::error("match {} is frozen: {}", position_.header->id(), cause);
  frozen_ = true;
  ++context_.counters.frozen;
  deadline_timer_.reset();
  uptime_held_.reset();
  stop_clocks();
  return frozen_problem();
}

void Match::enqueue(std::function<void()> run, Done<> done) {
  tasks_.push_back({std::move(run), std::move(done)});
  run_next();
}

// A loop and not recursion, since a long queue of tasks may each finish at once.
void Match::run_next() {
  if (dispatching_) return;
  const auto self = shared_from_this();
  dispatching_ = true;
  while (!running_ && !tasks_.empty()) {
    running_ = true;
    const auto run = tasks_.front().run;
    if (in_doubt_) {
      reload(run);
    } else {
      run();
    }
  }
  dispatching_ = false;
}

void Match::run_again() {
  running_ = false;
  run_next();
}

void Match::finish(const Result<>& result) {
  const Done<> done = std::move(tasks_.front().done);
  tasks_.pop_front();
  done(result);
  run_again();
}

void Match::change(std::function<Change(const Position&)> make, Done<> done) {
  enqueue([this, make = std::move(make)] { commit(make); }, std::move(done));
}

void Match::submit(std::shared_ptr<const Watcher> player, api::ClientFrame::Submit order, Done<> done) {
  if (order.request_id().empty() || order.request_id().size() > max_request_id_bytes) {
    return done(
        problem(Code::bad_request, fmt::format("An order needs a requestId of 1 to {} bytes.", max_request_id_bytes)));
  }
  const auto shared = std::make_shared<const api::ClientFrame::Submit>(std::move(order));
  const auto make = [this, player = std::move(player), shared](const Position& position) -> Change {
    if (player->dismissed || !player->seat) return problem(Code::forbidden, "You no longer hold this seat.");
    const SeatIndex seat = *player->seat;
    const auto request = request_key(position.header->seats(seat), shared->request_id());
    if (std::ranges::binary_search(requests_, fingerprint(request))) return std::nullopt;
    return give_order(position, seat, shared->order(), shared->request_id(), shared->seq(), context_.loop.now());
  };
  if (deadline_timer_ && next_deadline(position_, context_.moment()) == Millis{}) meet_deadline([](const Result<>&) {});
  change(make, std::move(done));
}

void Match::commit(const std::function<Change(const Position&)>& make) {
  const auto prepared = guarded([&]() -> Result<std::shared_ptr<MatchCommit>> {
    if (frozen_) return frozen_problem();
    Change made = make(position_);
    if (!made) return failure(made);
    if (!*made) return nullptr;
    const Moment moment = context_.moment();
    mark_time(**made, position_, moment);
    return std::make_shared<MatchCommit>(
        **std::move(made), &position_,
        MatchCommit::Setting{moment, context_.bot_pace, context_.store.shared(), attendance().seats});
  });
  // A write is checked by its revision. An answer without one has no such check.
  if ((!prepared || !*prepared) && check_copy_first()) return;
  if (!prepared) return finish(failure(prepared));
  if (!*prepared) return finish({});

  const auto store = [key = key_, entry = *prepared](MatchTables& tables) { return entry->commit(tables, key); };
  const auto tell = [this, self = shared_from_this(), entry = *prepared](const Result<bool>& stored) {
    in_doubt_ = !stored || !*stored;
    on_duty_ = !stored || *stored || !context_.store.shared();
    if (!stored) {
      resync();
      return finish(failure(stored));
    }
    // Another writer came first. The task runs again, on the match as it now stands.
    if (!*stored) return run_again();
    Transition& transition = entry->transition;
    remember(transition.request);
    const Position& next = transition.next;
    if (next.playing() && !position_.playing()) ++context_.counters.started;
    if (next.ended() && !position_.ended()) ++context_.counters.ended;
    // The order is stored, so it is accepted even if telling of it fails.
    std::ignore = guarded([&]() -> Result<> {
      adopt(std::move(transition.next), transition.step ? std::span(&*transition.step, 1) : std::span<saved::Step>());
      return {};
    });
    finish({});
  };
  context_.store.transact<bool>(store, tell);
}

void Match::adopt(Position next, std::span<const saved::Step> steps) {
  const Position before = std::exchange(position_, std::move(next));
  last_view_.reset();
  if (before.header != position_.header || before.progress.stage() != position_.progress.stage()) {
    review_audience();
    audience_.send_info(position_);
  }
  for (const saved::Step& step : steps) {
    audience_.publish(position_, step);
    last_step_was_seen_ = seen_by_others(position_, step);
  }
  if (position_.header->has_broadcast() && audience_.furthest_behind(position_)) resync();
  if (position_.ended() && !before.ended()) reveal_chat();
  attend();
  const bool news_of_time = time_is_news(before, position_);
  if (news_of_time || before.header != position_.header) audience_.send_all(presence_frame(news_of_time));
  if (!same_summary(before, position_) && context_.on_listing_change) context_.on_listing_change(position_);
}

void Match::journal(Done<std::vector<StepRow>> done) {
  if (!position_.ended()) return done(problem(Code::conflict, "The record is given out when the match has ended."));
  context_.store.transact<std::vector<StepRow>>([key = key_](MatchTables& tables) { return tables.steps(key, 0); },
                                                std::move(done));
}

}  // namespace bivouac
