#pragma once

#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "server/base/loop.hpp"
#include "server/club/pages/answers.hpp"

namespace bivouac {

using PageFollower = std::shared_ptr<const PageRecipient>;

// Serves one page in rounds: one read of the database for all who are waiting, and one encoding for all who share an
// answer. Each is served by a round that began after they asked, so they see every earlier commit of any server.
class SharedPage : public std::enable_shared_from_this<SharedPage> {
 public:
  // Between rounds, while several are asking.
  static constexpr Millis crowd_pause{100};

  // `on_read` hears of each read, before anybody is answered from it.
  SharedPage(Loop& loop, PageSource source, std::function<void(const Result<PageSnapshot>&)> on_read)
      : loop_(loop), source_(std::move(source)), on_read_(std::move(on_read)) {}

  void ask(PageRecipient recipient);
  // They are given the page as if they had asked, and then `given` is called.
  void follow(const PageFollower& follower, std::function<void()> given);
  void leave(const PageFollower& follower) { followers_.erase(follower); }
  // Gives the page to all its followers. Says how many bytes that came to, or that it could not be read.
  void push(Done<std::size_t> done);

  [[nodiscard]] bool followed() const { return !followers_.empty(); }
  [[nodiscard]] bool busy() const { return busy_; }

 private:
  struct Request {
    PageFollower recipient;
    bool follows;
    std::function<void()> given;
  };

  struct Round {
    std::vector<Request> requests;
    std::vector<Done<std::size_t>> pushes;
    std::size_t askers = 0;
  };

  using AnswerFor = std::function<Result<const PageAnswer*>(const PageRecipient&)>;

  void begin_round();
  void encode(const std::shared_ptr<const PageSnapshot>& snapshot);
  void fail(const Problem& why);
  void end_round(const AnswerFor& answer_for);

  Loop& loop_;
  PageSource source_;
  std::function<void(const Result<PageSnapshot>&)> on_read_;
  std::set<PageFollower> followers_;
  PageAnswers answers_;
  Round present_;
  Round next_;
  bool busy_ = false;  // in a round, or in the pause after one
  Timer crowd_timer_;
};

}  // namespace bivouac
