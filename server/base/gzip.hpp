// Large answers are kept gzipped, once for all who get them. Any thread may use these.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace bivouac {

// Packs a text piece by piece, so that it is never whole in memory.
class GzipWriter {
 public:
  GzipWriter();
  ~GzipWriter();

  void write(std::string_view piece);
  std::string finish();

 private:
  struct Streams;
  std::unique_ptr<Streams> streams_;
};

// Unpacks one piece by piece. It is for the server's own bytes, which must outlive it.
class GzipReader {
 public:
  explicit GzipReader(std::string_view gzipped);
  ~GzipReader();

  // Empty at the end. It lasts until the next call.
  std::string_view next();

 private:
  struct Streams;
  std::unique_ptr<Streams> streams_;
};

std::string gzip(std::string_view text);
std::string gunzip(std::string_view gzipped);
std::size_t gunzipped_size(std::string_view gzipped);

}  // namespace bivouac
