#include "server/store/postgres/format.hpp"

#include <fmt/format.h>

#include <array>

#include "server/store/advisory_locks.hpp"
#include "server/store/postgres/dialect.hpp"
#include "server/store/schema.hpp"

namespace bivouac {
namespace {

constexpr std::array<SqlValue, 1> migration_lock{advisory_lock::migration};
constexpr std::array<SqlValue, 1> in_use_lock{advisory_lock::in_use};

std::size_t postgres_format(PgConnection& connection) {
  // Not to_regclass, whose cache may be older than the lock just taken.
  const bool made =
      connection.number(
          "SELECT count(*) FROM pg_tables WHERE tablename = 'bivouac' AND schemaname = current_schema()") > 0;
  const auto format = static_cast<std::size_t>(made ? connection.number("SELECT format FROM bivouac") : 0);
  refuse_newer_format(format);
  return format;
}

void begin_migration(PgConnection& connection) {
  if (connection.number("SELECT current_setting('server_encoding') = 'UTF8'") == 0) {
    throw DatabaseError("its encoding is not UTF8. Make it with: createdb --template=template0 --encoding=UTF8 NAME");
  }
  connection.patience = std::chrono::hours(24);
  connection.queue("BEGIN ISOLATION LEVEL READ COMMITTED");
  connection.run("SELECT pg_advisory_xact_lock(?1)", migration_lock);
}

void shut_servers_out(PgConnection& connection, const char* otherwise) {
  if (connection.number("SELECT pg_try_advisory_xact_lock(?1)", in_use_lock) == 0) throw DatabaseError(otherwise);
}

void run_migrations(PgConnection& connection, std::size_t format) {
  try {
    if (format == 0) connection.script("CREATE TABLE bivouac (format BIGINT NOT NULL); INSERT INTO bivouac VALUES (0)");
    for (const char* migration : migrations().subspan(format)) connection.script(postgres_schema(migration));
    connection.script(fmt::format("UPDATE bivouac SET format = {}", migrations().size()));
  } catch (const DatabaseError& error) {
    throw DatabaseError(fmt::format("its tables cannot be made: {}", error.what()));
  }
}

}  // namespace

void migrate_postgres(PgConnection& connection) {
  begin_migration(connection);
  if (const std::size_t format = postgres_format(connection); format < migrations().size()) {
    shut_servers_out(connection, "servers of an older Bivouac are using it. Stop them all, then start this version");
    run_migrations(connection, format);
  }
  connection.run("COMMIT");
}

void hold_format(PgConnection& connection) {
  connection.run("SELECT pg_advisory_lock_shared(?1)", in_use_lock);
  if (postgres_format(connection) < migrations().size()) {
    throw DatabaseError("start this version's server on it once, to bring it up to date");
  }
}

void begin_alone(PgConnection& connection) {
  begin_migration(connection);
  shut_servers_out(connection, "a Bivouac server is using it");
  run_migrations(connection, postgres_format(connection));
}

}  // namespace bivouac
