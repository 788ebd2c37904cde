#include "server/match/live/replica.hpp"

#include <limits>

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

std::function<std::uint32_t(MatchTables&)> Replica::revision_reader() const {
  return [key = match_.key, known = match_.position.progress.revision(),
          shared = match_.context.store.shared()](MatchTables& tables) {
    constexpr std::uint32_t after_every_step = std::numeric_limits<std::int32_t>::max();
    const auto stored = shared ? tables.newer(key, known, after_every_step) : std::nullopt;
    if (!stored) return known;
    // If it is damaged, the reload says so.
    saved::Progress progress;
    return progress.ParseFromString(stored->progress) ? progress.revision() : known + 1;
  };
}

bool Replica::lacks(std::uint32_t revision) const {
  return in_doubt_ || (match_.position.progress.revision() < revision && !match_.faults.frozen());
}

// It may be this server's own commit, whose answer is on its way.
void Replica::reach(std::uint32_t revision, Done<> done) {
  if (!lacks(revision)) return done({});
  match_.tasks.push([this, revision] { return lacks(revision) ? reload(succeed) : succeed(); }, std::move(done));
}

void Replica::bring_up_to_date(Done<> done) {
  if (!match_.context.store.shared()) return done({});
  checking_.ask(std::move(done));
}

void Replica::check(const Done<>& over) {
  match_.context.store.query<std::uint32_t>(
      revision_reader(), [this, alive = match_.owner.lock(), over](const Result<std::uint32_t>& revision) {
        revision ? reach(*revision, over) : over(failure(revision));
      });
}

void Replica::resync() {
  match_.tasks.push([this] { return reload_if_behind(succeed); },
                    [this](const Result<>& result) { retry_after(result); });
}

void Replica::refresh() {
  match_.tasks.push_unless_waiting(
      this, [this] { return reload(succeed); }, [this](const Result<>& result) { retry_after(result); });
}

void Replica::retry_after(const Result<>& result) {
  if (!result && !match_.faults.frozen()) retry_timer_ = match_.context.loop.after(retry_pause, [this] { resync(); });
}

}  // namespace bivouac
