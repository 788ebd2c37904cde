#include "server/net/requests/decode.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wire_format_lite.h>

#include <algorithm>

#include "bivouac/v1/socket.pb.h"
#include "rules/core/text.hpp"

namespace bivouac {
namespace {

namespace pb = google::protobuf;

constexpr std::size_t max_cause_bytes = 200;
constexpr std::size_t max_skimmed_id_bytes = 1024;

// Calls `on_string` with each string, quotes and all, and its depth. Gives the greatest depth.
template <typename OnString>
int skim_json(std::string_view json, OnString on_string) {
  int depth = 0;
  int deepest = 0;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    // Protobuf's parser also takes strings in single quotes.
    if (letter == '"' || letter == '\'') {
      const std::size_t start = i++;
      while (i < json.size() && json[i] != letter) i += json[i] == '\\' ? 2 : 1;
      on_string(json.substr(start, i + 1 - start), depth);
    } else if (letter == '{' || letter == '[') {
      deepest = std::max(deepest, ++depth);
    } else if (letter == '}' || letter == ']') {
      --depth;
    }
  }
  return deepest;
}

int depth_of(std::string_view json) {
  return skim_json(json, [](std::string_view /*quoted*/, int /*depth*/) {});
}

std::string request_id_in_json(std::string_view json) {
  std::string_view id;
  bool comes_next = false;
  skim_json(json, [&](std::string_view quoted, int depth) {
    if (depth != 2 || !id.empty()) return;
    if (comes_next) id = quoted;
    const std::string_view word = quoted.substr(1, quoted.size() - 2);
    comes_next = word == "requestId" || word == "request_id";
  });
  if (id.empty() || id.size() > max_skimmed_id_bytes) return {};
  v1::ClientFrame::AskHint holder;
  std::ignore = pb::util::JsonStringToMessage(fmt::format(R"({{"requestId": {}}})", id), &holder);
  return holder.request_id();
}

// The field of that name in the frame's one message, whose other fields are stepped over.
std::string request_id_in_binary(std::string_view bytes) {
  using Wire = pb::internal::WireFormatLite;
  // A request has a few fields, and a frame of nothing but repeats is not worth the walk.
  constexpr int most_fields = 16;
  pb::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
  const auto* kind = v1::ClientFrame::descriptor()->FindFieldByNumber(Wire::GetTagFieldNumber(input.ReadTag()));
  const auto* field = kind == nullptr ? nullptr : kind->message_type()->FindFieldByName("request_id");
  std::uint32_t length = 0;
  if (field == nullptr || !input.ReadVarint32(&length)) return {};
  for (int seen = 0; seen < most_fields; ++seen) {
    const std::uint32_t tag = input.ReadTag();
    if (tag == Wire::MakeTag(field->number(), Wire::WIRETYPE_LENGTH_DELIMITED)) {
      std::string id;
      const bool read = input.ReadVarint32(&length) && length <= max_skimmed_id_bytes &&
                        input.ReadString(&id, static_cast<int>(length));
      return read && pb::internal::IsStructurallyValidUTF8(id) ? id : std::string();
    }
    if (!Wire::SkipField(&input, tag)) break;
  }
  return {};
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

std::string skim_request_id(std::string_view frame, bool text) {
  return text ? request_id_in_json(frame) : request_id_in_binary(frame);
}

}  // namespace bivouac
