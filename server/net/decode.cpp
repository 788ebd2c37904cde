#include "server/net/decode.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>

#include "rules/core/text.hpp"

namespace bivouac {
namespace {

namespace pb = google::protobuf;

constexpr std::size_t max_cause_bytes = 200;

int depth_of(std::string_view json) {
  int depth = 0;
  int deepest = 0;
  // Protobuf's parser also takes strings in single quotes.
  char quote = 0;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (quote != 0) {
      if (letter == '\\') ++i;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == '{' || letter == '[') {
      deepest = std::max(deepest, ++depth);
    } else if (letter == '}' || letter == ']') {
      --depth;
    }
  }
  return deepest;
}

// The parser quotes its input, which may be anything, under its first line.
std::string readable_cause(std::string_view cause) {
  std::string line(trimmed(cause.substr(0, std::min(cause.find('\n'), max_cause_bytes))));
  std::ranges::replace_if(line, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return line.substr(line.starts_with(": ") ? 2 : 0);
}

bool is_one_field(std::string_view bytes) {
  pb::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
  std::uint32_t length = 0;
  return input.ReadTag() != 0 && input.ReadVarint32(&length) && bytes.size() - input.CurrentPosition() == length;
}

}  // namespace

Result<> decode_json(std::string_view json, pb::Message& message) {
  if (depth_of(json) > max_nesting) {
    return problem(Code::too_large, fmt::format("JSON can be nested at most {} deep.", max_nesting));
  }
  if (!trimmed(json).starts_with('{')) return problem(Code::bad_request, "This is not a JSON object.");
  const auto status = pb::util::JsonStringToMessage({json.data(), json.size()}, &message);
  if (status.ok()) return {};
  pb::util::JsonParseOptions leniently;
  leniently.ignore_unknown_fields = true;
  std::ignore = pb::util::JsonStringToMessage({json.data(), json.size()}, &message, leniently);
  return problem(Code::bad_request, fmt::format("This JSON is not a {}: {}", message.GetDescriptor()->name(),
                                                readable_cause(std::string(status.message()))));
}

Result<> decode_binary_frame(std::string_view bytes, pb::Message& frame) {
  if (!frame.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    frame.Clear();
    return problem(Code::bad_request, "This binary frame is not a ClientFrame in protobuf.");
  }
  if (!is_one_field(bytes)) return problem(Code::bad_request, "A frame must have exactly one field set.");
  const std::size_t size = frame.ByteSizeLong();
  frame.DiscardUnknownFields();
  if (frame.ByteSizeLong() != size)
    return problem(Code::bad_request, "This frame has a field that the server does not know.");
  return {};
}

}  // namespace bivouac
