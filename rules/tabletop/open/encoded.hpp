// Reads and writes protobuf's binary form a field at a time, for work that cannot afford to parse a message and encode
// it again. It knows varints and fields with a length, which are all that an update has.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "rules/core/refusal.hpp"

namespace bivouac::tabletop::encoded {

constexpr unsigned type_bits = 3;
constexpr unsigned type_varint = 0;
constexpr unsigned type_with_length = 2;
// In a varint, this bit says that another byte follows.
constexpr unsigned more = 0x80;

constexpr std::uint32_t zigzag(std::int32_t value) {
  return (static_cast<std::uint32_t>(value) << 1U) ^ (value < 0 ? ~0U : 0U);
}

struct Field {
  int number = 0;
  std::uint64_t value = 0;  // a varint's
  std::string_view body;    // of one with a length
  std::string_view whole;   // with its tag

  [[nodiscard]] std::int32_t int32() const { return static_cast<std::int32_t>(value); }
  [[nodiscard]] std::int32_t sint32() const { return static_cast<std::int32_t>((value >> 1U) ^ (0 - (value & 1U))); }
};

inline std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    ensure(!bytes.empty() && shift < 64, "an encoded number has an end");
    const unsigned byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & ~more} << shift;
    if (byte < more) return value;
  }
}

template <typename Visit>
void for_each_field(std::string_view message, Visit visit) {
  while (!message.empty()) {
    const std::string_view start = message;
    const std::uint64_t tag = take_varint(message);
    const std::uint64_t type = tag % (1U << type_bits);
    Field field{.number = static_cast<int>(tag >> type_bits), .value = take_varint(message)};
    if (type != type_varint) {
      ensure(type == type_with_length && field.value <= message.size(), "an encoded field lies within its message");
      field.body = message.substr(0, field.value);
      message.remove_prefix(field.body.size());
    }
    field.whole = start.substr(0, start.size() - message.size());
    visit(field);
  }
}

class Writer {
 public:
  explicit Writer(std::size_t expected_bytes) { bytes_.reserve(expected_bytes); }

  void copy(const Field& field) { bytes_ += field.whole; }

  // A message or a packed list, whose contents `write` adds.
  template <typename Write>
  void nested(int number, Write write) {
    add_varint(bytes_, (static_cast<unsigned>(number) << type_bits) | type_with_length);
    // One byte is room for nearly every length.
    const std::size_t length_at = bytes_.size();
    bytes_ += '\0';
    write();
    const std::size_t length = bytes_.size() - length_at - 1;
    if (length < more) {
      bytes_[length_at] = static_cast<char>(length);
    } else {
      std::string longer;
      add_varint(longer, length);
      bytes_.replace(length_at, 1, longer);
    }
  }

  // Within a packed list.
  void add_sint32s(std::span<const std::int32_t> values) {
    for (const std::int32_t value : values) add_varint(bytes_, zigzag(value));
  }

  std::string finish() { return std::move(bytes_); }

 private:
  static void add_varint(std::string& bytes, std::uint64_t value) {
    for (; value >= more; value >>= 7U) bytes += static_cast<char>(value | more);
    bytes += static_cast<char>(value);
  }

  std::string bytes_;
};

}  // namespace bivouac::tabletop::encoded
