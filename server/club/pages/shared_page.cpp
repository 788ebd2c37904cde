#include "server/club/pages/shared_page.hpp"

#include "server/base/completion.hpp"

namespace bivouac {

void SharedPage::ask(PageRecipient recipient) {
  next_.requests.push_back({std::make_shared<const PageRecipient>(std::move(recipient)), false});
  begin_round();
}

void SharedPage::follow(const PageFollower& follower, std::function<void()> given) {
  followers_.insert(follower);
  next_.requests.push_back({follower, true, std::move(given)});
  begin_round();
}

void SharedPage::push(Done<std::size_t> done) {
  next_.pushes.push_back(std::move(done));
  begin_round();
}

void SharedPage::begin_round() {
  if (busy_ || (next_.requests.empty() && next_.pushes.empty())) return;
  busy_ = true;
  present_ = std::exchange(next_, {});
  present_.askers = present_.requests.size();
  if (!present_.pushes.empty()) {
    for (const PageFollower& follower : followers_) present_.requests.push_back({follower, true});
  }
  std::set<UserId> users;
  for (const Request& request : present_.requests) users.insert(request.recipient->user);
  const auto go_on = [self = shared_from_this()](Result<PageSnapshot> snapshot) {
    contain([&] { self->on_read_(snapshot); });
    snapshot ? self->encode(std::make_shared<const PageSnapshot>(*std::move(snapshot))) : self->fail(snapshot.error());
  };
  contain([&] { source_.read({users.begin(), users.end()}, exactly_once<PageSnapshot>(loop_, go_on)); });
}

void SharedPage::encode(const std::shared_ptr<const PageSnapshot>& snapshot) {
  const auto renew = [this, self = shared_from_this(), snapshot](Result<PageAnswers> answers) {
    if (!answers) return fail(answers.error());
    for (const auto& [whose, answer] : *answers) answers_.insert_or_assign(whose, answer);
    end_round([&](const PageRecipient& recipient) -> Result<const PageAnswer*> {
      const auto& reader = snapshot->readers.at(recipient.user);
      if (!reader) return failure(reader);
      return &answers->at({*reader, recipient.form});
    });
  };
  const Done<PageAnswers> done = exactly_once<PageAnswers>(loop_, renew);
  PageAnswers wanted;
  for (const Request& request : present_.requests) {
    const auto& reader = snapshot->readers.at(request.recipient->user);
    if (!reader) continue;
    const std::pair whose(*reader, request.recipient->form);
    wanted.try_emplace(whose, answers_[whose]);
  }
  run_on_pool<PageAnswers>(
      loop_, [wanted = std::move(wanted), snapshot] { return renew_answers(wanted, *snapshot); }, done);
}

void SharedPage::fail(const Problem& why) {
  if (why.code == Code::unavailable) {
    for (const auto& done : std::exchange(present_.pushes, {})) contain([&] { done(std::unexpected(why)); });
  }
  end_round([&](const PageRecipient&) { return std::unexpected(why); });
}

void SharedPage::end_round(const AnswerFor& answer_for) {
  const Round round = std::exchange(present_, {});
  std::size_t bytes = 0;
  for (const Request& request : round.requests) {
    contain([&] {
      if (request.follows && !followers_.contains(request.recipient)) return;
      const auto answer = answer_for(*request.recipient);
      if (answer) bytes += (*answer)->body->size();
      request.recipient->take(answer);
    });
    if (request.given) contain(request.given);
  }
  for (const auto& done : round.pushes) contain([&] { done(bytes); });

  const auto go_on = [this] {
    busy_ = false;
    begin_round();
  };
  // One who asks alone never waits.
  if (round.askers + next_.requests.size() < 2) return go_on();
  crowd_timer_ = loop_.after(crowd_pause, go_on);
}

}  // namespace bivouac
