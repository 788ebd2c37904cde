#include "server/match/model/packing.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <lz4.h>

#include <cstdint>

namespace bivouac {
namespace {

using Bytes = google::protobuf::io::CodedOutputStream;

// The packed form is this byte, which starts no message; the message's length; and an LZ4 block.
constexpr char packed_mark = 0;
constexpr int packed_head_bytes = 1 + sizeof(std::uint32_t);
// No block grows by more, so a damaged length cannot ask for much memory.
constexpr std::size_t most_lz4_growth = 255;

}  // namespace

std::string packed(std::string message) {
  const int size = static_cast<int>(message.size());
  if (size <= packed_head_bytes) return message;
  std::string bytes(message.size(), packed_mark);
  Bytes::WriteLittleEndian32ToArray(size, reinterpret_cast<std::uint8_t*>(&bytes[1]));
  const int block_bytes =
      LZ4_compress_default(message.data(), &bytes[packed_head_bytes], size, size - packed_head_bytes);
  if (block_bytes == 0) return message;
  bytes.resize(packed_head_bytes + block_bytes);
  return bytes;
}

std::optional<std::string> unpacked(std::string_view bytes) {
  if (!bytes.starts_with(packed_mark)) return std::string(bytes);
  if (bytes.size() < packed_head_bytes) return std::nullopt;
  std::uint32_t size = 0;
  google::protobuf::io::CodedInputStream::ReadLittleEndian32FromArray(reinterpret_cast<const std::uint8_t*>(&bytes[1]),
                                                                      &size);
  const std::string_view block = bytes.substr(packed_head_bytes);
  if (size > most_lz4_growth * block.size()) return std::nullopt;
  std::string message(size, '\0');
  const int read =
      LZ4_decompress_safe(block.data(), message.data(), static_cast<int>(block.size()), static_cast<int>(size));
  return read == std::ssize(message) ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace bivouac
