#pragma once

#include <expected>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "rules/core/refusal.hpp"

namespace bivouac {

enum class Code {
  bad_request,
  unauthorized,
  forbidden,
  not_found,
  conflict,
  stale,
  illegal,
  too_large,
  rate_limited,
  unavailable,  // the outcome is unknown, and the same request should be sent again
};

// Why a request was not met, in words for the person who made it.
struct Problem {
  Code code;
  std::string message;
  std::string rule;
};

template <typename T = void>
using Result = std::expected<T, Problem>;
template <typename T = void>
using Done = std::function<void(Result<T>)>;

inline std::unexpected<Problem> problem(Code code, std::string message) {
  return std::unexpected(Problem{code, std::move(message), {}});
}

inline std::unexpected<Problem> illegal(const Refusal& refusal) {
  return std::unexpected(Problem{Code::illegal, refusal.message, refusal.rule});
}

template <typename T>
std::unexpected<Problem> failure(const Result<T>& failed) {
  return std::unexpected(failed.error());
}

constexpr std::string_view name_of(Code code) {
  switch (code) {
    case Code::bad_request: return "bad_request";
    case Code::unauthorized: return "unauthorized";
    case Code::forbidden: return "forbidden";
    case Code::not_found: return "not_found";
    case Code::conflict: return "conflict";
    case Code::stale: return "stale";
    case Code::illegal: return "illegal";
    case Code::too_large: return "too_large";
    case Code::rate_limited: return "rate_limited";
    case Code::unavailable: break;
  }
  return "unavailable";
}

}  // namespace bivouac
