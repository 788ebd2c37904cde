#include "server/match/frame.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/util/json_util.h>

#include <array>

namespace bivouac {

Frame Frame::of_update(std::string_view encoded_update) {
  constexpr unsigned length_delimited = 2;
  constexpr unsigned tag = (static_cast<unsigned>(v1::ServerFrame::kUpdateFieldNumber) << 3U) | length_delimited;
  std::array<std::uint8_t, 16> head{tag};
  auto* head_end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(encoded_update.size(), &head[1]);
  Frame frame;
  frame.binary_.reserve(head.size() + encoded_update.size());
  frame.binary_.append(head.data(), head_end).append(encoded_update);
  return frame;
}

Frame Frame::refused(const Problem& why, const std::string& request_id) {
  v1::ServerFrame frame;
  auto& refused = *frame.mutable_refused();
  refused.set_request_id(request_id);
  refused.set_code(std::string(name_of(why.code)));
  refused.set_rule(why.rule);
  refused.set_message(why.message);
  return Frame(frame);
}

const std::string& Frame::json() const {
  if (json_.empty()) {
    v1::ServerFrame frame;
    ensure(frame.ParseFromString(binary_), "a frame can be read back");
    json_ = to_json(frame);
  }
  return json_;
}

std::string to_json(const google::protobuf::Message& message) {
  std::string json;
  ensure(google::protobuf::util::MessageToJsonString(message, &json).ok(), "a message has a JSON form");
  return json;
}

}  // namespace bivouac
