#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/base/loop.hpp"
#include "server/base/problem.hpp"
#include "server/base/user_id.hpp"

namespace bivouac {

// So many at once, and then one more each `refill`.
struct Rate {
  std::string_view what;  // completes "Too many …"
  int burst;
  Millis refill;
};

// So many at the same time.
struct Quota {
  std::string_view what;
  int most;
};

// Each is set so that a club night of 50 people behind one address is well inside it.
namespace limit {
inline constexpr Quota connections_of_address{"connections from this address", 1000};
inline constexpr Quota sockets_of_user{"open sockets for this user", 50};
inline constexpr Rate requests_of_address{"requests from this address", 3000, Millis(10)};
inline constexpr Rate guests_of_address{"new guests from this address", 200, Millis(30'000)};
inline constexpr Rate sign_ups_of_address{"new accounts from this address", 100, Millis(60'000)};
inline constexpr Rate passwords_of_address{"passwords from this address", 200, Millis(5000)};
inline constexpr Rate recoveries_of_address{"recovery mails asked for from this address", 60, Millis(60'000)};
inline constexpr Rate account_changes_of_user{"changes to your account", 10, Millis(600'000)};
inline constexpr Rate exports_of_user{"exports", 5, Millis(600'000)};
inline constexpr Rate matches_of_address{"new games from this address", 300, Millis(15'000)};
inline constexpr Rate matches_of_user{"new games", 40, Millis(60'000)};
inline constexpr Rate bots_of_address{"games against bots from this address", 150, Millis(30'000)};
inline constexpr Rate bots_of_user{"games against bots", 20, Millis(120'000)};
inline constexpr Rate joins_of_address{"joins from this address", 600, Millis(100)};
inline constexpr Rate records_of_address{"records from this address", 120, Millis(2000)};
inline constexpr Rate chat_of_user{"lines of chat", 15, Millis(2000)};
inline constexpr Rate hints_of_user{"hints", 30, Millis(1000)};
inline constexpr Rate orders_of_user{"orders", 300, Millis(100)};
// One is asked for after each shot, so they keep pace with orders.
inline constexpr Rate fire_plans_of_user{"fire plans", 300, Millis(100)};
inline constexpr Rate frames_of_socket{"frames, previews included", 600, Millis(5)};
// These two count milliseconds of the loop's time, whatever was asked for.
inline constexpr Rate work_of_socket{"costly frames", 500, Millis(10)};
inline constexpr Rate work_of_address{"costly requests from this address", 2000, Millis(4)};
}  // namespace limit

// One holder's share of a rate: it keeps only the time at which its allowance will be whole again.
class Bucket {
 public:
  // Spending nothing only asks whether anything is left.
  Result<> spend(const Rate& rate, SteadyTime now, int count = 1);
  // For a rate of milliseconds, whose cost is known only afterwards and so may leave a debt.
  void charge(const Rate& rate, SteadyTime now, Micros used) {
    full_at_ = std::max<FineTime>(full_at_, now) + used * rate.refill.count();
  }
  [[nodiscard]] bool full(SteadyTime now) const { return full_at_ <= now; }

 private:
  using FineTime = std::chrono::time_point<SteadyTime::clock, Micros>;

  FineTime full_at_;
};

// Counts what each address and user has had. With `lifted`, everything is allowed.
class RateLimiter {
 public:
  // Charges them for the loop's time while it lives. A meter inside another leaves that to the outer one.
  class Meter {
   public:
    Meter(RateLimiter& limiter, const std::string& address, Bucket* socket = nullptr);
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter();

   private:
    RateLimiter& limiter_;
    Bucket* address_ = nullptr;  // null if it is not counting
    Bucket* socket_;
    Micros started_{};
  };

  RateLimiter(Loop& loop, bool lifted);

  Result<> spend(const Rate& rate, Bucket& bucket, int count = 1);
  Result<> spend(const Rate& rate, const std::string& holder);
  Result<> spend(const Rate& rate, UserId user) { return spend(rate, std::to_string(user)); }
  // Whether the address, and the socket if there is one, have any of the loop's time left.
  Result<> may_work(const std::string& address, Bucket* socket = nullptr);
  // For work that was done for them on the pool.
  void charge(const std::string& address, Bucket* socket, Micros used);
  // The place is given back when the result is dropped.
  Result<std::shared_ptr<void>> take(const Quota& quota, const std::string& holder);

  [[nodiscard]] bool lifted() const { return lifted_; }
  [[nodiscard]] std::uint64_t refusals() const { return refusals_; }

 private:
  void forget_idle();

  Loop& loop_;
  bool lifted_;
  bool metering_ = false;
  std::uint64_t refusals_ = 0;
  std::map<const Rate*, std::unordered_map<std::string, Bucket>> buckets_;
  std::map<const Quota*, std::unordered_map<std::string, std::shared_ptr<char>>> places_;  // counted by their copies
  Timer forget_timer_;
};

}  // namespace bivouac
