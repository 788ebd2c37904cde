#include "server/match/live/replica.hpp"

namespace bivouac {
namespace {

Result<> succeed() { return {}; }

}  // namespace

bool Replica::may_be_behind() const { return in_doubt_ || (match_.context.store.shared() && !match_.faults.frozen()); }

Result<> Replica::reload(Step next) {
  using Newer = std::optional<StoredMatch>;
  const saved::Progress& progress = match_.position.progress;
  const auto find = [key = match_.key, revision = progress.revision(), from = progress.steps()](MatchTables& tables) {
    return tables.newer(key, revision, from);
  };
  return match_.tasks.transact_or_fail<Newer>(find, [this, next = std::move(next)](const Newer& stored) {
    const bool may_be_own = std::exchange(in_doubt_, false);
    if (!stored) return next();
    const auto newer = std::make_shared<const StoredMatch>(*stored);
    return match_.tasks.compute([newer, battle = match_.position.battle] { return restore(*newer, battle); },
                                [this, newer, may_be_own, next](Result<Position> restored) {
                                  catch_up_with(*newer, std::move(restored), !may_be_own);
                                  return next();
                                });
  });
}

void Replica::catch_up_with(const StoredMatch& stored, Result<Position> next, bool from_elsewhere) {
  const Position& current = match_.position;
  if (!next) throw BrokenInvariant(next.error().message);
  // Viewers are told of a new header, so one that is the same must not count as new.
  if (to_binary(*next->header) == to_binary(*current.header)) next->header = current.header;
  std::vector<saved::Step> steps;
  for (const StepRow& row : stored.steps) {
    if (row.number >= next->progress.steps()) break;
    match_.accepted.add(row.request);
    steps.push_back(read_step(row));
  }
  match_.context.uptime.learn(stored.uptime);
  adopt_(*std::move(next), steps, from_elsewhere);
}

void Replica::bring_up_to_date(Done<> done) {
  if (!match_.context.store.shared()) return done({});
  match_.tasks.push([this] { return reload_if_behind(succeed); }, std::move(done));
}

void Replica::resync() {
  match_.tasks.push([this] { return reload_if_behind([this] { return send_what_was_missed(); }); },
                    [this](const Result<>& result) { retry_after(result); });
}

void Replica::refresh() {
  match_.tasks.push_unless_waiting(
      this, [this] { return reload(succeed); }, [this](const Result<>& result) { retry_after(result); });
}

Result<> Replica::send_what_was_missed() {
  using Rows = std::vector<StepRow>;
  const auto behind = match_.audience.furthest_behind(match_.position);
  if (!behind) return {};
  const auto read = [key = match_.key, from = *behind](MatchTables& tables) { return tables.steps(key, from); };
  return match_.tasks.transact_or_fail<Rows>(read, [this](const Rows& rows) -> Result<> {
    for (const StepRow& row : rows) match_.audience.publish(match_.position, read_step(row));
    return {};
  });
}

void Replica::retry_after(const Result<>& result) {
  if (!result && !match_.faults.frozen()) retry_timer_ = match_.context.loop.after(retry_pause, [this] { resync(); });
}

}  // namespace bivouac
