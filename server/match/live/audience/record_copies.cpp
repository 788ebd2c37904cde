#include "server/match/live/audience/record_copies.hpp"

#include <spdlog/spdlog.h>

#include "server/base/completion.hpp"
#include "server/match/reports/record_writer.hpp"

namespace bivouac {
namespace {

// Other queries, and other work on the pool, get their turn between two pages.
constexpr int steps_a_record_page = 128;
constexpr Millis record_kept_for{30'000};

// Reads a page of the journal, writes it on the pool, and goes on to the next.
class RecordJob : public std::enable_shared_from_this<RecordJob> {
 public:
  using Gzipped = RecordCopies::Gzipped;

  RecordJob(const MatchCore& match, bool as_json, Done<Gzipped> done)
      : context_(match.context),
        key_(match.key),
        id_(match.position.header->id()),
        writer_(match.position, as_json),
        done_(std::move(done)) {}

  void read_page(std::uint32_t from) {
    context_.store.query<Rows>(
        [key = key_, from](MatchTables& tables) { return tables.steps(key, from, steps_a_record_page); },
        [self = shared_from_this()](Result<Rows> rows) {
          if (!rows) return self->done_(failure(rows));
          self->page_ = *std::move(rows);
          self->write_page();
        });
  }

 private:
  using Rows = std::vector<StepRow>;

  // The callback keeps the job alive, so that it ends on the loop.
  void write_page() {
    run_on_pool<Gzipped>(
        context_.loop, [this] { return write(); },
        [self = shared_from_this()](const Result<Gzipped>& whole) {
          whole && !*whole ? self->read_page(self->page_.back().number + 1) : self->done_(whole);
        });
  }

  // Null until the last page.
  Result<Gzipped> write() {
    try {
      writer_.add(page_);
      return std::ssize(page_) == steps_a_record_page ? nullptr : std::make_shared<const std::string>(writer_.finish());
    } catch (const std::exception& error) {
      spdlog::error("match {} is damaged: {}", id_, error.what());
      return problem(Code::conflict, "This game's record is damaged; please tell the host.");
    }
  }

  MatchContext& context_;
  MatchKey key_;
  std::string id_;
  RecordWriter writer_;
  Rows page_;
  Done<Gzipped> done_;
};

}  // namespace

void RecordCopies::get(bool as_json, Done<Gzipped> done) {
  if (!match_.position.ended())
    return done(problem(Code::conflict, "The record is given out when the game has ended."));
  const Key key{match_.position.progress.revision(), as_json};
  Copy& copy = copies_[key];
  if (copy.gzipped) return done(copy.gzipped);
  copy.waiting.push_back(std::move(done));
  if (copy.waiting.size() > 1) return;
  const auto finish = [this, alive = match_.owner.lock(), key](const Result<Gzipped>& whole) { written(key, whole); };
  std::make_shared<RecordJob>(match_, as_json, exactly_once<Gzipped>(match_.context.loop, finish))->read_page(0);
}

void RecordCopies::written(Key key, const Result<Gzipped>& gzipped) {
  Copy& copy = copies_[key];
  const auto waiters = std::exchange(copy.waiting, {});
  if (gzipped) {
    copy.gzipped = *gzipped;
    copy.expiry = match_.context.loop.after(record_kept_for, [this, key] { copies_.erase(key); });
  } else {
    copies_.erase(key);
  }
  for (const Done<Gzipped>& waiter : waiters) contain([&] { waiter(gzipped); });
}

}  // namespace bivouac
