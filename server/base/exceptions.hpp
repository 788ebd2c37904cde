// What keeps an exception from stranding other people's work.
#pragma once

#include <cstdint>
#include <string>

#include "server/base/problem.hpp"

namespace bivouac {

// These two are for a `catch` block.
std::string current_exception_text();
void log_contained_exception();
// Since the process started.
std::uint64_t contained_exceptions();

// The answer to a request whose work threw.
std::unexpected<Problem> server_fault();

// For a call that others are waiting behind: if it throws, that is logged and this gives false.
template <typename Work>
bool contain(const Work& work) {
  try {
    work();
    return true;
  } catch (...) {
    log_contained_exception();
    return false;
  }
}

}  // namespace bivouac
