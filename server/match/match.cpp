// A match's queue of tasks, and its commits.
#include "server/match/match.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/match/clocks.hpp"
#include "server/match/describe.hpp"
#include "server/match/play.hpp"
#include "server/match/secrets.hpp"

namespace bivouac {
namespace {

std::unexpected<Problem> frozen_problem() {
  return problem(Code::conflict,
                 "This match is frozen by a fault in the server. Its orders so far are safe; please tell the host.");
}

}  // namespace

Match::Match(Venue& venue, const StoredMatch& stored, Position position)
    : venue_(venue), key_(stored.key), position_(std::move(position)) {
  remember(stored.requests);
}

bool Match::idle() const {
  return tasks_.empty() && audience_.size() == 0 && !question_timer_ && !clock_timer_ && !bot_at_work_;
}

void Match::remember(const std::vector<std::string>& requests) {
  requests_.resize(requests.size());
  std::ranges::transform(requests, requests_.begin(), fingerprint);
  std::ranges::sort(requests_);
}

std::unexpected<Problem> Match::freeze(std::string_view cause) {
  spdlog::error("match {} is frozen: {}", position_.header->id(), cause);
  frozen_ = true;
  ++venue_.tallies.frozen;
  question_timer_.reset();
  clock_timer_.reset();
  uptime_running_.reset();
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

void Match::finish(const Result<>& result) {
  const Done<> done = std::move(tasks_.front().done);
  tasks_.pop_front();
  done(result);
  running_ = false;
  run_next();
}

void Match::change(std::function<Change(const Position&)> make, Done<> done) {
  enqueue([this, make = std::move(make)] { commit(make); }, std::move(done));
}

void Match::submit(SeatIndex seat, api::ClientFrame::Submit order, Done<> done) {
  if (order.request_id().empty() || order.request_id().size() > max_request_id_bytes) {
    return done(
        problem(Code::bad_request, fmt::format("An order needs a requestId of 1 to {} bytes.", max_request_id_bytes)));
  }
  const auto shared = std::make_shared<const api::ClientFrame::Submit>(std::move(order));
  const auto make = [this, seat, shared](const Position& position) -> Change {
    const auto request = request_key(position.header->seats(seat).id(), shared->request_id());
    if (std::ranges::binary_search(requests_, fingerprint(request))) return std::nullopt;
    return give_order(position, seat, shared->order(), shared->request_id(), shared->seq(), venue_.loop.now());
  };
  end_if_out_of_time();
  change(make, std::move(done));
}

void Match::commit(const std::function<Change(const Position&)>& make) {
  struct Pending {
    Transition transition;
    MatchWrite write;
  };
  const auto prepared = guarded([&]() -> Result<std::shared_ptr<Pending>> {
    if (frozen_) return frozen_problem();
    Change made = make(position_);
    if (!made) return failure(made);
    if (!*made) return nullptr;
    keep_time(**made, position_, venue_.uptime.now());
    MatchWrite write = (*made)->write(&position_);
    return std::make_shared<Pending>(Pending{**std::move(made), std::move(write)});
  });
  if (!prepared) return finish(failure(prepared));
  if (!*prepared) return finish({});

  const auto store = [key = key_, pending = *prepared](MatchTables& tables) {
    return tables.commit(key, pending->write);
  };
  venue_.store.transact<bool>(store,
                              [this, self = shared_from_this(), pending = *prepared](const Result<bool>& stored) {
                                in_doubt_ = !stored || !*stored;
                                if (!stored) {
                                  resync();
                                  return finish(failure(stored));
                                }
                                if (!*stored) {
                                  // Another writer came first. The task runs again, on the match as it now stands.
                                  running_ = false;
                                  return run_next();
                                }
                                Transition& transition = pending->transition;
                                if (!transition.request.empty()) {
                                  const std::uint64_t request = fingerprint(transition.request);
                                  requests_.insert(std::ranges::lower_bound(requests_, request), request);
                                }
                                // The order is stored, so it is accepted even if telling of it fails.
                                std::ignore = guarded([&]() -> Result<> {
                                  adopt(std::move(transition.next), transition.step ? &*transition.step : nullptr);
                                  return {};
                                });
                                finish({});
                              });
}

void Match::adopt(Position next, const kept::Step* step) {
  const Position before = std::exchange(position_, std::move(next));
  const Millis deadline_before = question_deadline_;
  last_view_.reset();
  if (before.header != position_.header || before.progress.stage() != position_.progress.stage()) {
    audience_.send_info(position_);
  }
  if (step != nullptr) {
    audience_.publish(position_, *step);
    last_step_was_seen_ = std::ranges::any_of(step->told(), [&](const kept::Step::Told& told) {
      const auto side = side_of(static_cast<Viewer>(told.viewer()));
      return side ? position_.battle->side_id(*side) != step->seat() : position_.header->has_broadcast();
    });
  }
  if (position_.header->has_broadcast() && audience_.furthest_behind(position_)) resync();
  if (position_.playing() && !before.playing()) ++venue_.tallies.started;
  if (position_.ended() && !before.ended()) {
    ++venue_.tallies.ended;
    reveal_chat();
  }
  attend();
  if (before.header != position_.header || deadline_before != question_deadline_ ||
      (position_.header->has_clock() && !same_summary(before, position_)) ||
      before.progress.turn_started_at() != position_.progress.turn_started_at()) {
    audience_.send_all(presence_frame());
  }
  if (!same_summary(before, position_) && venue_.on_listing_change) venue_.on_listing_change(position_);
}

void Match::reload(std::function<void()> then) {
  const auto load = [id = position_.header->id()](MatchTables& tables) { return tables.load(id); };
  read<std::optional<StoredMatch>>(load, [this, then = std::move(then)](const std::optional<StoredMatch>& stored) {
    ensure(stored.has_value(), "a match stays in the database");
    auto position = restore(*stored, venue_.catalog);
    if (!position) throw BrokenInvariant(position.error().message);
    remember(stored->requests);
    if (position->progress.revision() != position_.progress.revision()) adopt(*std::move(position), nullptr);
    send_what_was_missed([this, then] {
      in_doubt_ = false;
      then();
    });
  });
}

// Brings the match and its watchers level with the database, and keeps trying until that works.
void Match::resync() {
  enqueue([this] { send_what_was_missed([this] { finish({}); }); },
          [this](const Result<>& result) {
            if (result || frozen_) return;
            resync_timer_ = venue_.loop.after(retry_pause, [this] { resync(); });
          });
}

void Match::journal(Done<std::vector<StepRow>> done) {
  if (!position_.ended()) return done(problem(Code::conflict, "The record is given out when the match has ended."));
  venue_.store.transact<std::vector<StepRow>>([key = key_](MatchTables& tables) { return tables.steps(key, 0); },
                                              std::move(done));
}

}  // namespace bivouac
