// A page is the answer of a GET route that many read at once, and that a socket can follow.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/core/open_rules.hpp"
#include "server/base/change_hints.hpp"
#include "server/base/frame.hpp"
#include "server/match/model/person.hpp"

namespace bivouac {

// All that a page's answer depends on in its reader. Equal readers share one answer.
struct PageReader {
  // Stands for any user whom the page does not name, so that what they share holds nobody's secrets.
  static constexpr UserId somebody = -1;

  UserId user = 0;
  // These three are in the page's club.
  std::optional<Role> role;
  bool muted = false;
  bool banned = false;

  auto operator<=>(const PageReader&) const = default;
};

// A page as one snapshot of the database has it.
struct PageSnapshot {
  // For each user that it was read for: as whom they read it, or why they may not.
  std::map<UserId, Result<PageReader>> readers;
  // It runs on the pool.
  std::function<std::unique_ptr<google::protobuf::Message>(const PageReader&)> write;
  // The hints that say it may have changed.
  std::vector<ChangeHint> topics;
  // Time alone can change it.
  bool ages = false;
};

struct PageSource {
  // Sources with the same key give the same page.
  std::string key;
  // For these users, where 0 is whoever has not signed in. A problem is given to them all.
  std::function<void(const std::vector<UserId>&, Done<PageSnapshot>)> read;
};

struct PageForm {
  bool json = false;
  bool gzipped = true;

  auto operator<=>(const PageForm&) const = default;
};

struct PageAnswer {
  const google::protobuf::Descriptor* type = nullptr;
  std::shared_ptr<const std::string> body;
  std::uint64_t fingerprint = 0;
  mutable std::map<std::string, Frame> frames;

  // The first socket that sends it makes the frame, and those that give the same name share that.
  const Frame& frame(const std::string& name, const std::function<Frame()>& make) const {
    const auto found = frames.find(name);
    return found != frames.end() ? found->second : frames.emplace(name, make()).first->second;
  }
};

// A request or a socket that wants a page.
struct PageRecipient {
  UserId user;
  PageForm form;
  // The answer lasts only for the call, and may be the same as the last.
  std::function<void(const Result<const PageAnswer*>&)> take;
};

}  // namespace bivouac
