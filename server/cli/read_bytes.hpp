#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <expected>
#include <filesystem>
#include <fstream>
#include <string>

namespace bivouac {

// A file's bytes, up to `most` of them, or why it cannot be read.
inline std::expected<std::string, std::string> read_bytes(const std::filesystem::path& file, std::size_t most) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  std::array<char, 16384> chunk{};
  while (stream && bytes.size() < most) {
    stream.read(chunk.data(), static_cast<std::streamsize>(std::min(chunk.size(), most - bytes.size())));
    bytes.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream && !stream.eof()) return std::unexpected(fmt::format("{}: {}", file.string(), std::strerror(errno)));
  return bytes;
}

}  // namespace bivouac
