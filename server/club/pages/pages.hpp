#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "server/club/pages/shared_page.hpp"

namespace bivouac {

// The pages that are being read. It has each pushed to its followers when a hint says that it may have changed.
class Pages {
 public:
  // Changes within this time are one push. A page whose last push was large or slow waits longer.
  static constexpr Millis push_pause{500};
  static constexpr Millis longest_push_pause{5000};
  // These two keep thousands of pages from holding up the other queries.
  static constexpr int most_pushes_at_once = 8;
  static constexpr int doubts_checked_a_pause = 50;

  Pages(Loop& loop, ChangeHints& hints);

  void ask(const PageSource& source, PageRecipient recipient);
  // `given` is called once they have been given the page as it is now. To follow it again only asks for that again.
  void follow(const PageSource& source, const PageFollower& follower, std::function<void()> given);
  void leave(const std::string& key, const PageFollower& follower);
  // For a change that sends this server no hint.
  void changed(const ChangeHint& topic);

  // Since the server started.
  [[nodiscard]] std::uint64_t reads() const { return reads_; }

 private:
  struct Entry {
    std::shared_ptr<SharedPage> page;
    std::vector<ChangeHint> topics;  // none unless it is followed
    std::uint64_t hints_before = 0;  // `hints_` when its last read began
    bool stale = false;              // a push is on its way
    bool in_doubt = false;
    Millis pause = push_pause;
    Timer push_timer;
    Timer age_timer;
    Timer idle_timer;
  };

  Entry& entry_for(const PageSource& source);
  void forget_if_idle(const std::string& key);
  void note_read(const std::string& key, const Result<PageSnapshot>& snapshot);
  void set_topics(const std::string& key, std::vector<ChangeHint> topics);
  void mark_stale(const std::string& key);
  void start_pushes();
  void doubt(const std::string& key);
  void check_doubts();

  Loop& loop_;
  std::map<std::string, Entry> entries_;
  std::map<ChangeHint, std::set<std::string>> keys_by_topic_;
  std::deque<std::string> to_push_;
  std::deque<std::string> in_doubt_;
  Timer doubt_timer_;
  int pushes_ = 0;  // under way
  std::uint64_t hints_ = 0;
  std::uint64_t reads_ = 0;
};

}  // namespace bivouac
