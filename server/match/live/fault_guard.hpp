#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "server/base/exceptions.hpp"

namespace bivouac {

// An exception from the rules or from damaged data freezes one match, and no other.
class FaultGuard {
 public:
  explicit FaultGuard(std::function<void(std::string_view cause)> on_freeze) : on_freeze_(std::move(on_freeze)) {}

  [[nodiscard]] bool frozen() const { return frozen_; }

  // For work that gives a Result.
  template <typename Work>
  auto run(const Work& work) -> decltype(work()) {
    try {
      return work();
    } catch (...) {
      return freeze(current_exception_text());
    }
  }

  std::unexpected<Problem> freeze(std::string_view cause) {
    frozen_ = true;
    on_freeze_(cause);
    return frozen_problem();
  }

  static std::unexpected<Problem> frozen_problem() {
    return problem(Code::conflict,
                   "This game is frozen by a fault in the server. Its orders so far are safe; please tell the host.");
  }

 private:
  std::function<void(std::string_view)> on_freeze_;
  bool frozen_ = false;
};

}  // namespace bivouac
