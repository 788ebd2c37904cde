#include "server/store/sqlite/format.hpp"

#include <fmt/format.h>

#include "server/store/schema.hpp"

namespace bivouac {
namespace {

constexpr std::int64_t application_id = 0x42495643;  // "BIVC"

}  // namespace

std::size_t sqlite_format(Sql& sql) {
  const bool empty = sql.one("SELECT count(*) FROM sqlite_schema", {}, first_integer) == 0;
  if (!empty && sql.one("PRAGMA application_id", {}, first_integer) != application_id) {
    throw DatabaseError("it is an SQLite file, but not Bivouac's");
  }
  const auto format = static_cast<std::size_t>(*sql.one("PRAGMA user_version", {}, first_integer));
  refuse_newer_format(format);
  return format;
}

void prepare_sqlite(SqliteConnection& sql) {
  const std::size_t format = sqlite_format(sql);
  // An order changes a few hundred bytes, but whole pages are written. Only a new file takes this size.
  sql.script("PRAGMA page_size = 2048");
  sql.script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY");
  // The cache holds the pages that some hundreds of matches are writing. A log that has grown behind a long snapshot is
  // cut back.
  sql.script("PRAGMA cache_size = -8192; PRAGMA journal_size_limit = 33554432; PRAGMA wal_autocheckpoint = 0");
  if (format == migrations().size()) return;
  sql.script("BEGIN IMMEDIATE");
  for (const char* migration : migrations().subspan(format)) sql.script(migration);
  sql.script(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT", application_id, migrations().size()));
}

}  // namespace bivouac
