#pragma once

#include <google/protobuf/message.h>

#include <string_view>

#include "server/base/problem.hpp"

namespace bivouac {

inline constexpr int max_nesting = 16;

// Both refuse a field that they do not know. On a problem, `message` holds as much as could be read.
Result<> decode_json(std::string_view json, google::protobuf::Message& message);
// The bytes must hold exactly one field, as a frame does.
Result<> decode_binary_frame(std::string_view bytes, google::protobuf::Message& frame);

// The request id of a ClientFrame, found without reading the rest, for a refusal that must cost little. Empty if it has
// none, or one of over 1 KiB.
std::string skim_request_id(std::string_view frame, bool text);

}  // namespace bivouac
