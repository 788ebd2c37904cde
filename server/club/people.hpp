#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/club/tables.hpp"

namespace bivouac {

inline constexpr std::size_t max_name_characters = 40;

// Guests, their tokens, and the links that carry a guest to another device.
class People {
 public:
  People(ClubStore& store, Loop& loop) : store_(store), loop_(loop) {}

  // Called with the sessions that have been revoked, so that their sockets can be closed.
  std::function<void(const std::vector<std::string>&)> on_sessions_ended;

  void authenticate(const std::string& token, Done<Caller> done);
  void add_guest(const std::string& name, Done<api::Session> done);
  void rename(const Caller& caller, const std::string& name, Done<api::Me> done);

  // Revokes any earlier link.
  void make_resume_link(const Caller& caller, Done<api::ResumeLink> done);
  void revoke_resume_link(const Caller& caller, Done<> done);
  void resume(const std::string& key, Done<api::Session> done);

 private:
  void replace_resume_key(const Caller& caller, const std::optional<std::string>& key_hash, Done<> done);

  ClubStore& store_;
  Loop& loop_;
};

api::Me describe(const Caller& caller);

}  // namespace bivouac
