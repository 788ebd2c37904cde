#pragma once

#include <cstdint>
#include <string>

#include "server/store/sql.hpp"

namespace bivouac {

struct Imported {
  std::int64_t users;
  std::int64_t matches;
};

// Copies every row of an SQLite database of this version, in one transaction. Throws DatabaseError, with nothing
// copied, if the other has a user or a match already, or a server is using it.
Imported import_into_postgres(Sql& sqlite, const std::string& url);

}  // namespace bivouac
