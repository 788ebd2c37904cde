#pragma once

#include <google/protobuf/message.h>

#include <string_view>

#include "server/match/problem.hpp"

namespace bivouac {

inline constexpr int max_nesting = 16;

// Both refuse a field that they do not know. On a problem, `message` holds as much as could be read.
Result<> decode_json(std::string_view json, google::protobuf::Message& message);
// The bytes must hold exactly one field, as a frame does.
Result<> decode_binary_frame(std::string_view bytes, google::protobuf::Message& frame);

}  // namespace bivouac
