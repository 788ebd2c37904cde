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
  explicit Writer(std::size_t expected_bytes) : bytes_(expected_bytes, '\0') {}

  void copy(const Field& field) {
    make_room(field.whole.size());
    used_ += field.whole.copy(&bytes_[used_], field.whole.size());
  }

  // An int32, a uint32, a bool or an enumeration. As in a message, zero is left out.
  [[gnu::always_inline]] void integer(int number, std::int64_t value) {
    if (value == 0) return;
    add_varint((static_cast<unsigned>(number) << type_bits) | type_varint);
    add_varint(static_cast<std::uint64_t>(value));
  }

  [[gnu::always_inline]] void sint32(int number, std::int32_t value) { integer(number, zigzag(value)); }

  template <typename Integers>
  void packed(int number, const Integers& values) {
    if (values.empty()) return;
    nested(number, [&] {
      for (const auto value : values) add_varint(static_cast<std::uint64_t>(value));
    });
  }

  // A message or a packed list, whose contents `write` adds.
  template <typename Write>
  void nested(int number, Write write) {
    add_varint((static_cast<unsigned>(number) << type_bits) | type_with_length);
    // One byte is room for nearly every length.
    const std::size_t length_at = used_;
    add_varint(0);
    write();
    const std::size_t length = used_ - length_at - 1;
    if (length < more) {
      bytes_[length_at] = static_cast<char>(length);
    } else {
      Writer longer(longest_varint);
      longer.add_varint(length);
      used_ += longer.used_ - 1;
      bytes_.replace(length_at, 1, longer.finish());
    }
  }

  // Within a packed list.
  void add_sint32s(std::span<const std::int32_t> values) {
    for (const std::int32_t value : values) add_varint(zigzag(value));
  }

  std::string finish() {
    bytes_.resize(used_);
    return std::move(bytes_);
  }

 private:
  static constexpr std::size_t longest_varint = 10;

  void make_room(std::size_t count) {
    if (used_ + count > bytes_.size()) bytes_.resize(2 * (used_ + count));
  }

  [[gnu::always_inline]] void add_varint(std::uint64_t value) {
    if (value >= more || used_ == bytes_.size()) return add_long_varint(value);
    bytes_[used_++] = static_cast<char>(value);
  }

  void add_long_varint(std::uint64_t value) {
    make_room(longest_varint);
    for (; value >= more; value >>= 7U) bytes_[used_++] = static_cast<char>(value | more);
    bytes_[used_++] = static_cast<char>(value);
  }

  // It is longer than what has been written, since appending to a string a byte at a time is slow.
  std::string bytes_;
  std::size_t used_ = 0;
};

}  // namespace bivouac::tabletop::encoded
