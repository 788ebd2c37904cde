#include "server/base/frame.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <array>
#include <memory>

namespace bivouac {
namespace {

namespace pb = google::protobuf;

std::string json_of(const std::string& binary, const pb::Descriptor& type) {
  // JSON knows its special types, such as Struct, only under this prefix.
  const std::string prefix = "type.googleapis.com";
  static const std::unique_ptr<pb::util::TypeResolver> types(
      pb::util::NewTypeResolverForDescriptorPool(prefix, pb::DescriptorPool::generated_pool()));
  std::string json;
  ensure(pb::util::BinaryToJsonString(types.get(), prefix + "/" + type.full_name(), binary, &json).ok(),
         "a message has a JSON form");
  return json;
}

}  // namespace

std::string to_binary(const pb::Message& message) {
  std::string bytes(message.ByteSizeLong(), '\0');
  pb::io::ArrayOutputStream array(bytes.data(), static_cast<int>(bytes.size()));
  {
    pb::io::CodedOutputStream output(&array);
    output.SetSerializationDeterministic(true);
    message.SerializeWithCachedSizes(&output);
  }
  return bytes;
}

std::string to_json(const pb::Message& message) { return json_of(to_binary(message), *message.GetDescriptor()); }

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
  if (json_.empty()) json_ = json_of(binary_, *v1::ServerFrame::descriptor());
  return json_;
}

}  // namespace bivouac
