#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "server/store/sql.hpp"

namespace bivouac {

// An open file or folder. One that it makes is its owner's alone, since a database holds the fog and the dice secrets.
// Never open a database that this process is using: closing it would drop SQLite's locks.
class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags)
      : path_(path), number_(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (number_ < 0) fail();
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  [[nodiscard]] int number() const { return number_; }
  void sync() const {
    if (::fsync(number_) != 0) fail();
  }

 private:
  [[noreturn]] void fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw DatabaseError(path_.string() + ": " + cause);
  }

  std::filesystem::path path_;
  int number_;
};

}  // namespace bivouac
