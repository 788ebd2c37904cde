#include "server/base/exceptions.hpp"

#include <spdlog/spdlog.h>

#include <atomic>

namespace bivouac {
namespace {

std::atomic<std::uint64_t> contained_so_far = 0;

}  // namespace

std::string current_exception_text() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception of an unknown type";
  }
}

void log_contained_exception() {
  ++contained_so_far;
  spdlog::error("unexpected error: {}", current_exception_text());
}

std::uint64_t contained_exceptions() { return contained_so_far; }

std::unexpected<Problem> server_fault() {
  return problem(Code::unavailable, "The server failed while it was working on that. Try again in a moment.");
}

}  // namespace bivouac
