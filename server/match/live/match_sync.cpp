// Keeps a match's copy level with the database, after a failed commit or another server's.
#include "server/match/live/match.hpp"

namespace bivouac {

// For the running task: true if the copy is now being brought up to date, after which the task runs again.
bool Match::check_copy_first() {
  if (!context_.store.shared() || frozen_ || tasks_.front().checked) return false;
  reload([this] { run_again(); });
  return true;
}

void Match::reload(std::function<void()> then) {
  using Newer = std::optional<StoredMatch>;
  const auto find = [key = key_, revision = position_.progress.revision(), from = position_.progress.steps()](
                        MatchTables& tables) { return tables.newer(key, revision, from); };
  read<Newer>(find, [this, then = std::move(then)](const Newer& stored) {
    const bool own_commit_in_doubt = std::exchange(in_doubt_, false);
    tasks_.front().checked = true;
    if (!stored) return then();
    auto next = restore(*stored, position_.battle);
    if (!next) throw BrokenInvariant(next.error().message);
    // Viewers are told of a new header, so one that is the same must not count as new.
    if (to_binary(*next->header) == to_binary(*position_.header)) next->header = position_.header;
    std::vector<saved::Step> steps;
    for (const StepRow& row : stored->steps) {
      if (row.number >= next->progress.steps()) break;
      remember(row.request);
      steps.push_back(read_step(row));
    }
    if (!own_commit_in_doubt) on_duty_ = false;
    context_.uptime.learn(stored->uptime);
    adopt(*std::move(next), steps);
    then();
  });
}

// Brings the match and its watchers level with the database, and keeps trying until that works.
void Match::resync() {
  const auto run = [this] {
    if (!check_copy_first()) send_what_was_missed([this] { finish({}); });
  };
  enqueue(run, [this](const Result<>& result) {
    if (result || frozen_) return;
    resync_timer_ = context_.loop.after(retry_pause, [this] { resync(); });
  });
}

void Match::bring_up_to_date(Done<> done) {
  if (!context_.store.shared()) return done({});
  enqueue(
      [this] {
        if (!check_copy_first()) finish({});
      },
      std::move(done));
}

void Match::compare_with(const MatchVersion& stored) {
  if (stored.revision > position_.progress.revision()) hear_of_change();
  std::uint32_t lines = 0;
  for (const std::uint32_t last : chat_marks_.last) lines += last % chat_range;
  told_others_ = stored.own;
  if (stored.chat_lines > lines || stored.elsewhere != elsewhere_ || stored.own != audience_.attendance()) {
    hear_of_company();
  }
}

// A copy that nobody watches can wait until it is asked for.
void Match::hear_of_change() {
  if (change_heard_ || (audience_.size() == 0 && tasks_.empty())) return;
  change_heard_ = true;
  const auto run = [this] {
    change_heard_ = false;
    reload([this] { finish({}); });
  };
  enqueue(run, [this](const Result<>& result) {
    change_heard_ = change_heard_ && result;
    if (!result && !frozen_) resync_timer_ = context_.loop.after(retry_pause, [this] { resync(); });
  });
}

}  // namespace bivouac
