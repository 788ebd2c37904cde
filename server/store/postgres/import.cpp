#include "server/store/postgres/import.hpp"

#include <fmt/format.h>

#include <deque>

#include "server/store/postgres/format.hpp"

namespace bivouac {
namespace {

constexpr int rows_a_trip = 200;

// So that tables and rows may come in any order.
constexpr const char* defer_references = R"sql(
DO $$ DECLARE key record; BEGIN
  FOR key IN SELECT conrelid::regclass AS owner, conname FROM pg_constraint
             WHERE contype = 'f' AND conrelid::regclass::text = ANY (string_to_array('{}', ', ')) LOOP
    EXECUTE format('ALTER TABLE %s ALTER CONSTRAINT %I DEFERRABLE', key.owner, key.conname);
  END LOOP;
END $$;
SET CONSTRAINTS ALL DEFERRED)sql";

struct Column {
  std::string name;
  std::string type;
};

// The names in these statements are the schema's own, never a user's.
class Import {
 public:
  Import(Sql& from, PgConnection& to) : from_(from), to_(to) {}

  void copy(const std::string& table) {
    const auto columns = from_.all("SELECT name, type FROM pragma_table_info(?1)", {table},
                                   [](const Row& row) { return Column{row.bytes(0), row.bytes(1)}; });
    std::string read;
    std::string names;
    std::string places;
    int place = 0;
    for (const Column& column : columns) {
      const char* comma = place == 0 ? "" : ", ";
      read += fmt::format(R"({0}"{1}" IS NULL, "{1}")", comma, column.name);
      names += fmt::format(R"({}"{}")", comma, column.name);
      places += fmt::format("{}?{}", comma, ++place);
    }
    const char* insert = keep(fmt::format("INSERT INTO {} ({}) VALUES ({})", table, names, places));
    from_.query(keep(fmt::format("SELECT {} FROM {}", read, table)), {},
                [&](const Row& row) { add(insert, columns, row); });
    if (columns.front().name == "id" && columns.front().type == "INTEGER") go_on_counting(table);
  }

 private:
  // A connection knows a statement by its address.
  const char* keep(std::string statement) { return statements_.emplace_back(std::move(statement)).c_str(); }

  void add(const char* insert, const std::vector<Column>& columns, const Row& row) {
    std::deque<std::string> bytes;
    std::vector<SqlValue> values;
    for (const Column& column : columns) {
      const int cell = 2 * static_cast<int>(values.size()) + 1;
      if (row.integer(cell - 1) == 1) {
        values.emplace_back(nullptr);
      } else if (column.type == "INTEGER") {
        values.emplace_back(row.integer(cell));
      } else {
        const std::string_view held = bytes.emplace_back(row.bytes(cell));
        values.push_back(column.type == "BLOB" ? SqlValue(Blob{held}) : SqlValue(held));
      }
    }
    to_.queue(insert, values);
    if (++rows_ % rows_a_trip == 0) to_.run("SELECT 1");
  }

  void go_on_counting(const std::string& table) {
    to_.script(fmt::format("SELECT setval(pg_get_serial_sequence('{0}', 'id'), max(id)) FROM {0}", table));
  }

  Sql& from_;
  PgConnection& to_;
  std::deque<std::string> statements_;
  std::int64_t rows_ = 0;
};

Imported count_rows(PgConnection& connection) {
  return {connection.number("SELECT count(*) FROM users"), connection.number("SELECT count(*) FROM matches")};
}

}  // namespace

Imported import_into_postgres(Sql& sqlite, const std::string& url) {
  PgConnection postgres(url);
  begin_alone(postgres);
  if (const Imported there = count_rows(postgres); there.users + there.matches > 0) {
    throw DatabaseError(
        fmt::format("it has {} users and {} matches already, and must be empty", there.users, there.matches));
  }
  sqlite.begin();
  const auto tables =
      sqlite.all("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'", {}, first_bytes);
  const std::string listed = fmt::format("{}", fmt::join(tables, ", "));
  postgres.script("TRUNCATE " + listed);
  postgres.script(fmt::format(defer_references, listed));
  Import import(sqlite, postgres);
  for (const std::string& table : tables) import.copy(table);
  sqlite.execute("ROLLBACK", {});
  const Imported copied = count_rows(postgres);
  postgres.script("ANALYZE " + listed);
  postgres.run("COMMIT");
  return copied;
}

}  // namespace bivouac
