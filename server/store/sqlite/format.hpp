#pragma once

#include "server/store/sqlite/connection.hpp"

namespace bivouac {

// The number of migrations that the file has had; it only reads. Throws DatabaseError if the file is not Bivouac's, or
// is from a newer version.
std::size_t sqlite_format(Sql& sql);

// Brings the schema up to date, and sets the connection up for writing.
void prepare_sqlite(SqliteConnection& sql);

}  // namespace bivouac
