#include "server/base/job_runner.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/base/completion.hpp"
#include "server/base/secrets.hpp"

namespace bivouac {
namespace {

// A job that is due and was not claimed is in another server's transaction.
constexpr Millis pause_behind_others{200};
constexpr Millis pause_after_failure{1000};
constexpr int most_doublings = 12;

struct Claimed {
  std::vector<Job> jobs;
  std::optional<Millis> next;
};

}  // namespace

JobRunner::JobRunner(Loop& loop, JobStore& store, ChangeHints& hints, bool shared)
    : loop_(loop), store_(store), holder_(random_word(12)), alone_and_new_(!shared) {
  hints.listen([this](const ChangeHint& hint) {
    if (hint.kind == ChangeHint::Kind::jobs) look_at(Millis(std::strtoll(hint.subject.c_str(), nullptr, 10)));
    if (hint.kind == ChangeHint::Kind::anything) look_at(loop_.now());
  });
}

void JobRunner::handle(std::string_view kind, Handler handler) {
  kinds_[std::string(kind)].handler = std::move(handler);
  look_at(loop_.now());
}

void JobRunner::look_at(Millis time) {
  const Millis wait = std::max(time - loop_.now(), Millis{});
  const SteadyTime when = loop_.steady_now() + wait;
  if (next_look_ && *next_look_ <= when) return;
  next_look_ = when;
  look_timer_ = loop_.after(wait, [this] { look(); });
}

void JobRunner::look() {
  next_look_.reset();
  std::map<std::string, int> room;
  for (const auto& [name, kind] : kinds_) {
    if (std::ssize(kind.in_hand) < most_of_a_kind) room[name] = most_of_a_kind - static_cast<int>(kind.in_hand.size());
  }
  const auto claim = [room, holder = holder_, now = loop_.now(), drop = alone_and_new_](JobTables& jobs) {
    if (drop) jobs.drop_claims();
    Claimed claimed;
    for (const auto& [kind, most] : room) {
      auto due = jobs.next_due(kind);
      if (due && *due <= now) {
        std::ranges::move(jobs.claim(kind, holder, now, now + lease, most), std::back_inserter(claimed.jobs));
        due = jobs.next_due(kind);
      }
      if (due)
        claimed.next = std::min(*due > now ? *due : now + pause_behind_others, claimed.next.value_or(Millis::max()));
    }
    return claimed;
  };
  alone_and_new_ = false;
  store_.transact<Claimed>(claim, [this](const Result<Claimed>& claimed) {
    if (!claimed) return look_at(loop_.now() + pause_after_failure);
    if (claimed->next) look_at(*claimed->next);
    for (const Job& job : claimed->jobs) run(job);
  });
}

void JobRunner::run(const Job& job) {
  Kind& kind = kinds_.at(job.kind);
  // It is still in hand if its claim lapsed while the database was away.
  if (!kind.in_hand.emplace(job.subject, job).second) return;
  if (!renew_timer_) renew_timer_ = loop_.after(lease / 3, [this] { renew_claims(); });
  contain([&] {
    kind.handler(job, exactly_once<Again>(loop_, [this, job](const Result<Again>& result) { finish(job, result); }));
  });
}

void JobRunner::finish(const Job& job, const Result<Again>& result) {
  if (!result) spdlog::warn("the job \"{}\" failed, and will be tried again: {}", job.kind, result.error().message);
  const Again again =
      result ? *result : loop_.now() + pause_after_failure * (1 << std::min(job.failures, most_doublings));
  const auto write = [job, holder = holder_, again,
                      failures = result ? 0 : job.failures + 1](JobTables& jobs) -> Result<> {
    jobs.finish(job, holder, again, failures);
    return {};
  };
  store_.transact<void>(write, [this, job](const Result<>&) {
    kinds_.at(job.kind).in_hand.erase(job.subject);
    look_at(loop_.now());
  });
}

void JobRunner::renew_claims() {
  std::vector<Job> held;
  for (const auto& [name, kind] : kinds_) {
    for (const auto& [subject, job] : kind.in_hand) held.push_back(job);
  }
  if (held.empty()) return renew_timer_.reset();
  const auto renew = [held, holder = holder_, until = loop_.now() + lease](JobTables& jobs) -> Result<> {
    for (const Job& job : held) jobs.renew(job, holder, until);
    return {};
  };
  store_.transact<void>(renew, [](const Result<>&) {});
  renew_timer_ = loop_.after(lease / 3, [this] { renew_claims(); });
}

}  // namespace bivouac
