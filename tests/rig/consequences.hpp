#pragma once

#include <string>
#include <vector>

#include "bivouac/v1/consequences.pb.h"
#include "tests/rig/host.hpp"

namespace bivouac::test {

// What the server says would follow from posting to `route`; or the verdict, if it would refuse.
inline std::vector<std::string> foretold(Host& host, const std::string& route, const std::string& json,
                                         const std::string& token) {
  const Answer answer = host.post(route + "/consequences", json, token);
  if (answer.status != 200) return {answer.verdict()};
  const auto told = answer.as<api::Consequences>();
  return {told.sentences().begin(), told.sentences().end()};
}

}  // namespace bivouac::test
