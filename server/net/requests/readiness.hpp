#pragma once

#include <vector>

#include "server/base/loop.hpp"
#include "server/club/tables.hpp"

namespace bivouac {

// Whether the store would take an order just now, which it finds out by committing a write. Anybody may ask, so all
// who ask within a second share one.
class Readiness {
 public:
  Readiness(Loop& loop, ClubStore& store);

  void check(std::function<void(bool ready)> done);

 private:
  void probe();
  void conclude(bool ready);

  Loop& loop_;
  ClubStore& store_;
  std::string name_;
  std::vector<std::function<void(bool)>> waiting_;
  std::optional<bool> ready_;  // empty once it is out of date
  Timer timer_;
};

}  // namespace bivouac
