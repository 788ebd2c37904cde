#include "server/club/pages/pages.hpp"

#include <algorithm>

namespace bivouac {
namespace {

// Long enough to keep its answers for a program that asks every few seconds.
constexpr Millis idle_page_kept{15'000};
// With more pages than this, one that is idle is soon forgotten, so that asking for many cannot fill the memory.
constexpr std::size_t most_pages_kept = 2000;
constexpr Millis page_ages_after{60'000};
constexpr Millis pause_after_failed_read{2000};
constexpr std::size_t bytes_pushed_a_millisecond = 2000;

// A page takes at most a fifth of the time, and 2 MB a second of the network, until its pause is at its longest.
Millis pause_after_push(std::size_t bytes, Millis took) {
  return std::clamp(std::max(Millis(bytes / bytes_pushed_a_millisecond), 4 * took), Pages::push_pause,
                    Pages::longest_push_pause);
}

}  // namespace

Pages::Pages(Loop& loop, ChangeHints& hints) : loop_(loop) {
  hints.listen([this](const ChangeHint& hint) {
    if (hint.kind != ChangeHint::Kind::anything) return changed(hint);
    for (const auto& [key, entry] : entries_) doubt(key);
  });
}

void Pages::ask(const PageSource& source, PageRecipient recipient) {
  entry_for(source).page->ask(std::move(recipient));
}

void Pages::follow(const PageSource& source, const PageFollower& follower, std::function<void()> given) {
  entry_for(source).page->follow(follower, std::move(given));
}

void Pages::leave(const std::string& key, const PageFollower& follower) {
  Entry& entry = entries_.at(key);
  entry.page->leave(follower);
  if (entry.page->followed()) return;
  set_topics(key, {});
  entry.age_timer.reset();
  forget_if_idle(key);
}

void Pages::changed(const ChangeHint& topic) {
  ++hints_;
  const auto found = keys_by_topic_.find(topic);
  if (found == keys_by_topic_.end()) return;
  for (const std::string& key : found->second) mark_stale(key);
}

Pages::Entry& Pages::entry_for(const PageSource& source) {
  const std::string& key = source.key;
  Entry& entry = entries_[key];
  if (!entry.page) {
    const auto read = [this, source](const std::vector<UserId>& users, Done<PageSnapshot> done) {
      ++reads_;
      entries_.at(source.key).hints_before = hints_;
      source.read(users, std::move(done));
    };
    entry.page = std::make_shared<SharedPage>(
        loop_, PageSource{key, read}, [this, key](const Result<PageSnapshot>& snapshot) { note_read(key, snapshot); });
  }
  forget_if_idle(key);
  return entry;
}

void Pages::forget_if_idle(const std::string& key) {
  const Millis wait = entries_.size() > most_pages_kept ? push_pause : idle_page_kept;
  entries_.at(key).idle_timer = loop_.after(wait, [this, key] {
    const Entry& entry = entries_.at(key);
    if (entry.page->followed()) return;
    if (entry.page->busy() || entry.stale || entry.in_doubt) return forget_if_idle(key);
    entries_.erase(entries_.find(key));
  });
}

void Pages::note_read(const std::string& key, const Result<PageSnapshot>& snapshot) {
  Entry& entry = entries_.at(key);
  if (!entry.page->followed()) return;
  if (!snapshot) {
    if (snapshot.error().code != Code::unavailable) return;
    entry.pause = pause_after_failed_read;
    return mark_stale(key);
  }
  if (snapshot->ages && !entry.age_timer) {
    entry.age_timer = loop_.after(page_ages_after, [this, key] {
      doubt(key);
      entries_.at(key).age_timer.reset();
    });
  }
  if (snapshot->topics == entry.topics) return;
  set_topics(key, snapshot->topics);
  // A hint on one of its new topics may have come during the read.
  if (entry.hints_before != hints_) mark_stale(key);
}

void Pages::set_topics(const std::string& key, std::vector<ChangeHint> topics) {
  Entry& entry = entries_.at(key);
  for (const ChangeHint& topic : entry.topics) {
    auto& keys = keys_by_topic_[topic];
    keys.erase(key);
    if (keys.empty()) keys_by_topic_.erase(topic);
  }
  entry.topics = std::move(topics);
  for (const ChangeHint& topic : entry.topics) keys_by_topic_[topic].insert(key);
}

void Pages::mark_stale(const std::string& key) {
  Entry& entry = entries_.at(key);
  if (!entry.page->followed() || std::exchange(entry.stale, true)) return;
  entry.push_timer = loop_.after(entry.pause, [this, key] {
    to_push_.push_back(key);
    start_pushes();
  });
}

void Pages::start_pushes() {
  while (pushes_ < most_pushes_at_once && !to_push_.empty()) {
    const std::string key = std::move(to_push_.front());
    to_push_.pop_front();
    Entry& entry = entries_.at(key);
    entry.stale = false;
    if (!entry.page->followed()) continue;
    ++pushes_;
    entry.page->push([this, key, began = loop_.steady_now()](const Result<std::size_t>& bytes) {
      --pushes_;
      entries_.at(key).pause = bytes ? pause_after_push(*bytes, loop_.steady_now() - began) : pause_after_failed_read;
      if (!bytes) mark_stale(key);
      start_pushes();
    });
  }
}

void Pages::doubt(const std::string& key) {
  Entry& entry = entries_.at(key);
  if (!entry.page->followed() || std::exchange(entry.in_doubt, true)) return;
  in_doubt_.push_back(key);
  if (!doubt_timer_) doubt_timer_ = loop_.after({}, [this] { check_doubts(); });
}

void Pages::check_doubts() {
  for (int checked = 0; checked < doubts_checked_a_pause && !in_doubt_.empty(); ++checked) {
    entries_.at(in_doubt_.front()).in_doubt = false;
    mark_stale(in_doubt_.front());
    in_doubt_.pop_front();
  }
  doubt_timer_ = in_doubt_.empty() ? nullptr : loop_.after(push_pause, [this] { check_doubts(); });
}

}  // namespace bivouac
