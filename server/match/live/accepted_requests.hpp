#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "server/base/secrets.hpp"

namespace bivouac {

// The request ids that a match has accepted, so that an order which is sent again is not carried out again.
class AcceptedRequests {
 public:
  [[nodiscard]] bool contains(const std::string& request) const {
    return std::ranges::binary_search(fingerprints_, fingerprint(request));
  }

  // A step that no seat asked for has an empty one.
  void add(const std::string& request) {
    if (request.empty()) return;
    const std::uint64_t print = fingerprint(request);
    fingerprints_.insert(std::ranges::lower_bound(fingerprints_, print), print);
  }

 private:
  std::vector<std::uint64_t> fingerprints_;  // in order of value
};

}  // namespace bivouac
