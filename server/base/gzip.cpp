#include "server/base/gzip.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <cstdint>

#include "server/base/problem.hpp"

namespace bivouac {

struct GzipWriter::Streams {
  std::string gzipped;
  google::protobuf::io::StringOutputStream output{&gzipped};
  google::protobuf::io::GzipOutputStream input{&output};
};

GzipWriter::GzipWriter() : streams_(std::make_unique<Streams>()) {}
GzipWriter::~GzipWriter() = default;

void GzipWriter::write(std::string_view piece) {
  google::protobuf::io::CodedOutputStream(&streams_->input).WriteRaw(piece.data(), static_cast<int>(piece.size()));
}

std::string GzipWriter::finish() {
  ensure(streams_->input.Close(), "a text can be gzipped");
  streams_->gzipped.shrink_to_fit();
  return std::move(streams_->gzipped);
}

struct GzipReader::Streams {
  explicit Streams(std::string_view gzipped) : input(gzipped.data(), static_cast<int>(gzipped.size())) {}

  google::protobuf::io::ArrayInputStream input;
  google::protobuf::io::GzipInputStream output{&input};
};

GzipReader::GzipReader(std::string_view gzipped) : streams_(std::make_unique<Streams>(gzipped)) {}
GzipReader::~GzipReader() = default;

std::string_view GzipReader::next() {
  const void* piece = nullptr;
  int size = 0;
  while (size == 0) {
    if (!streams_->output.Next(&piece, &size)) return {};
  }
  return {static_cast<const char*>(piece), static_cast<std::size_t>(size)};
}

std::string gzip(std::string_view text) {
  GzipWriter writer;
  writer.write(text);
  return writer.finish();
}

std::string gunzip(std::string_view gzipped) {
  std::string text;
  GzipReader reader(gzipped);
  for (std::string_view piece = reader.next(); !piece.empty(); piece = reader.next()) text.append(piece);
  return text;
}

// The format ends with it (RFC 1952, 2.3.1).
std::size_t gunzipped_size(std::string_view gzipped) {
  std::uint32_t size = 0;
  ensure(gzipped.size() >= sizeof(size), "gzipped bytes have a trailer");
  google::protobuf::io::CodedInputStream::ReadLittleEndian32FromArray(
      reinterpret_cast<const std::uint8_t*>(&gzipped[gzipped.size() - sizeof(size)]), &size);
  return size;
}

}  // namespace bivouac
