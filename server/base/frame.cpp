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

Frame::Frame(std::string binary, std::string json) : forms_(std::make_shared<Forms>()) {
  forms_->binary = std::move(binary);
  forms_->json = std::move(json);
}

Frame Frame::of_bytes(std::string bytes, bool json) {
  return json ? Frame({}, std::move(bytes)) : Frame(std::move(bytes), {});
}

Frame Frame::of_update(std::string_view encoded_update) {
  constexpr unsigned length_delimited = 2;
  constexpr unsigned tag = (static_cast<unsigned>(v1::ServerFrame::kUpdateFieldNumber) << 3U) | length_delimited;
  std::array<std::uint8_t, 16> head{tag};
  auto* head_end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(encoded_update.size(), &head[1]);
  std::string binary;
  binary.reserve(head.size() + encoded_update.size());
  binary.append(head.data(), head_end).append(encoded_update);
  return {std::move(binary), {}};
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

bool Frame::has_json() const {
  const std::lock_guard locked(forms_->lock);
  return !forms_->json.empty();
}

// The lock is not held for the work, or the loop might wait for a thread of lower priority.
const std::string& Frame::json() const {
  if (has_json()) return forms_->json;
  std::string json = json_of(binary(), *v1::ServerFrame::descriptor());
  json.shrink_to_fit();
  const std::lock_guard locked(forms_->lock);
  if (forms_->json.empty()) forms_->json = std::move(json);
  return forms_->json;
}

}  // namespace bivouac
