#include "server/net/socket/followed_pages.hpp"

#include <fmt/format.h>

#include <set>

#include "server/base/secrets.hpp"

namespace bivouac {
namespace {

Frame frame_of_page(const std::string& path, const Result<const PageAnswer*>& answer) {
  api::ServerFrame frame;
  api::ServerFrame::Page& page = *frame.mutable_page();
  page.set_path(path);
  if (answer) {
    page.set_body(*(*answer)->body);
  } else {
    page.mutable_error()->set_code(std::string(name_of(answer.error().code)));
    page.mutable_error()->set_message(answer.error().message);
  }
  return Frame(frame);
}

}  // namespace

void FollowedPages::close() {
  for (auto& [path, page] : by_path_) leave(page);
}

void FollowedPages::follow(const api::ClientFrame::Follow& request, const Done<>& done) {
  if (request.pages_size() > max_pages_followed)
    return done(problem(Code::too_large, fmt::format("A socket can follow at most {} pages.", max_pages_followed)));
  const std::set<std::string> paths(request.pages().begin(), request.pages().end());
  for (std::size_t counted = 0; counted < paths.size(); ++counted) {
    if (const auto allowed = context_.limiter.spend(limit::requests_of_address, login_.address()); !allowed)
      return done(allowed);
  }
  for (auto& [path, page] : by_path_) {
    if (!paths.contains(path)) leave(page);
  }
  std::erase_if(by_path_, [&](const auto& entry) { return !paths.contains(entry.first); });

  const std::function<void()> given = [done, left = std::make_shared<std::size_t>(paths.size() + 1)] {
    if (--*left == 0) done({});
  };
  for (const std::string& path : paths) follow_one(path, given);
  given();
}

void FollowedPages::follow_one(const std::string& path, const std::function<void()>& given) {
  Followed& page = by_path_[path];
  // The socket may have signed in since.
  if (page.follower && page.follower->user != login_.caller().id) leave(page);
  const auto source = context_.find_page(path, login_.caller());
  if (!source) {
    send(path, failure(source));
    return given();
  }
  if (!page.follower) {
    page.key = source->key;
    page.follower = std::make_shared<const PageRecipient>(PageRecipient{
        login_.caller().id, {.json = outbox_.in_json()}, [this, path](const Result<const PageAnswer*>& answer) {
          send(path, answer);
        }});
  }
  context_.pages.follow(*source, page.follower, given);
}

void FollowedPages::leave(Followed& page) {
  if (page.follower) context_.pages.leave(page.key, std::exchange(page.follower, nullptr));
}

void FollowedPages::send(const std::string& path, const Result<const PageAnswer*>& answer) {
  const std::uint64_t print = answer ? (*answer)->fingerprint : fingerprint(answer.error().message);
  if (std::exchange(by_path_.at(path).last_sent, print) == print) return;
  if (!answer) return outbox_.send(frame_of_page(path, answer));
  outbox_.send((*answer)->frame(path, [&] { return frame_of_page(path, answer); }));
}

}  // namespace bivouac
