#include "server/match/live/audience/joins.hpp"

#include <algorithm>

namespace bivouac {
namespace {

// The loop does whatever else is ready between two of these.
constexpr int admitted_at_once = 2;
// In a crowd it also rests, so that on one core the store's thread gets its turn.
constexpr Millis rest_between_admissions{1};
// A crowd shares one read of the chat for this long. New lines are added to it, but a line that is erased stays.
constexpr Millis chat_shared_for{2000};

bool asks_to_play(const api::ClientFrame::Join& request) { return !request.side().empty() || !request.seat().empty(); }

}  // namespace

void Joins::add(std::shared_ptr<Watcher> watcher, const api::ClientFrame::Join& request, Done<> done) {
  watcher->lean = request.lean();
  waiting_.insert(asks_to_play(request) ? first_spectator() : waiting_.end(),
                  {std::move(watcher), request, std::move(done)});
  task_.ask();
}

void Joins::Batch::fail(const Problem& why) const {
  for (const Arrival& arrival : arrivals) contain([&] { arrival.done(std::unexpected(why)); });
  over({});
}

// 1. Finds what those who are waiting need, and is not at hand.
void Joins::serve(const Done<>& over) {
  if (std::exchange(forget_due_, false)) forget();
  if (waiting_.empty()) return over({});
  forget_later();
  const auto batch = std::make_shared<Batch>(Batch{std::exchange(waiting_, {}), over});
  Reads wanted;
  for (const Arrival& arrival : batch->arrivals) std::ignore = place(arrival, wanted.journal);
  if (!chat_timer_) {
    wanted.chat.emplace();
    chat_.begin_recent();
  }
  const bool must_read = wanted.chat || !wanted.journal.empty() || match_.context.store.shared();
  must_read ? read(batch, std::move(wanted)) : take(batch, {});
}

// 2. One query reads it, and whether another server has moved the match on.
void Joins::read(const std::shared_ptr<Batch>& batch, Reads wanted) {
  const auto work = [key = match_.key, position = match_.position, stored_revision = replica_.revision_reader(),
                     wanted = std::move(wanted)](MatchTables& tables) {
    Reads reads = wanted;
    if (reads.chat) reads.chat = chat_after(tables, key, {});
    reads.revision = stored_revision(tables);
    try {
      read_journal(tables, key, position, reads.journal);
    } catch (const std::logic_error& error) {
      reads.damage = error.what();
    }
    return reads;
  };
  match_.context.store.query<Reads>(work, [this, alive = match_.owner.lock(), batch](Result<Reads> reads) {
    if (!reads) return batch->fail(reads.error());
    if (!reads->damage.empty()) return batch->fail(match_.faults.freeze(reads->damage).error());
    take(batch, *std::move(reads));
  });
}

// 3. Who may sit where, and read what, is judged by a position that is no older than what was read.
void Joins::take(const std::shared_ptr<Batch>& batch, Reads reads) {
  updates_.take(reads.journal);
  replica_.reach(reads.revision, [this, batch, chat = std::move(reads.chat)](const Result<>& reached) {
    if (!reached) return batch->fail(reached.error());
    if (chat) chat_.complete_recent(*chat);
    if (chat && match_.audience.size() + batch->arrivals.size() > small_audience)
      chat_timer_ = match_.context.loop.after(chat_shared_for, [this] { chat_timer_.reset(); });
    admit_some(batch);
  });
}

// 4. The match may have moved on meanwhile. Whoever now needs more of the journal waits for the next batch.
void Joins::admit_some(const std::shared_ptr<Batch>& batch) {
  std::list<Arrival>& arrivals = batch->arrivals;
  for (int served = 0; served < admitted_at_once && !arrivals.empty(); ++served, arrivals.pop_front()) {
    const Arrival& arrival = arrivals.front();
    JournalReads wanted;
    const auto missed = place(arrival, wanted);
    if (missed && !*missed) {
      add(arrival.watcher, arrival.request, arrival.done);
      continue;
    }
    const auto let_in = [&]() -> Result<> {
      admit(arrival, **missed);
      return {};
    };
    contain([&] { arrival.done(missed ? match_.faults.run(let_in) : failure(missed)); });
  }
  if (match_.audience.size() > Audience::spectators_a_pass) {
    rest_timer_ = match_.context.loop.after(rest_between_admissions, [this, batch] {
      const auto alive = match_.owner.lock();
      go_on(batch);
    });
  } else if (arrivals.empty()) {
    batch->over({});
  } else {
    match_.context.loop.post([this, alive = match_.owner.lock(), batch] { go_on(batch); });
  }
}

// 5. A player whose clock may be running does not wait for a crowd: what is left of it joins the next batch.
void Joins::go_on(const std::shared_ptr<Batch>& batch) {
  std::list<Arrival>& arrivals = batch->arrivals;
  const auto starts_with_player = [](const std::list<Arrival>& line) {
    return !line.empty() && asks_to_play(line.front().request);
  };
  if (starts_with_player(waiting_) && !starts_with_player(arrivals)) waiting_.splice(first_spectator(), arrivals);
  arrivals.empty() ? batch->over({}) : admit_some(batch);
}

std::list<Joins::Arrival>::iterator Joins::first_spectator() {
  return std::ranges::find_if_not(waiting_, asks_to_play, &Arrival::request);
}

Result<Joins::Missed> Joins::place(const Arrival& arrival, JournalReads& wanted) {
  const api::ClientFrame::Join& request = arrival.request;
  const auto found = place_for(match_.position, arrival.watcher->person, request);
  if (!found) return failure(found);
  static_cast<Place&>(*arrival.watcher) = *found;
  const auto after = request.has_after() ? std::optional(request.after()) : std::nullopt;
  return match_.faults.run([&]() -> Result<Missed> { return updates_.for_join(*arrival.watcher, after, wanted); });
}

void Joins::admit(const Arrival& arrival, std::span<const Frame> updates) {
  Watcher& watcher = *arrival.watcher;
  Outbox& outbox = *watcher.outbox;
  if (!info_) info_ = std::make_unique<InfoFrames>(match_.position, match_.context.terms);
  outbox.send(info_->for_reader(watcher.person, true));
  for (const Frame& update : updates) outbox.send(update);
  watcher.seq = released_to(match_.position, watcher);
  api::ServerFrame joined;
  joined.mutable_joined()->set_seq(watcher.seq);
  outbox.send(Frame(joined));

  match_.audience.add(arrival.watcher);
  // A forgotten tab resumes by itself.
  if (arrival.request.after() == 0) presence_.note_sign(watcher);
  outbox.send(presence_.frame(true));
  presence_.audience_changed(&watcher);
  chat_.send_recent(watcher);
}

// It is left to the task, so that nothing is taken from under a batch.
void Joins::forget_later() {
  if (forget_timer_) return;
  forget_timer_ = match_.context.loop.after(join_cache_time, [this] {
    forget_timer_.reset();
    forget_due_ = true;
    task_.ask();
  });
}

void Joins::forget() {
  info_.reset();
  chat_timer_.reset();
  chat_.forget_recent();
  if (updates_.forget()) forget_later();
}

}  // namespace bivouac
