#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include "server/base/loop.hpp"
#include "server/base/problem.hpp"

namespace bivouac {

inline constexpr std::size_t min_password_characters = 8;
inline constexpr std::size_t max_password_characters = 200;
inline constexpr std::size_t max_hashes_waiting = 100;

// Why the account of this name may not have this password, if that is so.
Result<> check_new_password(std::string_view password, std::string_view name);

// Argon2id on the pool. Each hash holds 64 MiB and a thread that the bots also want, so only a few run at once.
class Passwords {
 public:
  Passwords(Loop& loop, bool cheap);

  void hash(const std::string& password, Done<std::string> done);
  void verify(const std::string& password, const std::string& hash, Done<bool> done);

 private:
  template <typename T>
  void run(std::function<Result<T>()> work, Done<T> done);
  void start_next();

  Loop& loop_;
  bool cheap_;
  unsigned free_places_;
  std::deque<std::function<void()>> waiting_;
};

}  // namespace bivouac
