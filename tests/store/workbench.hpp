#pragma once

#include <gmock/gmock.h>

#include "server/store/commit_group.hpp"

namespace bivouac::test {

// One connection, with its tables.
class Workbench {
 public:
  explicit Workbench(std::unique_ptr<Sql> opened) : sql(std::move(opened)), tables(*sql) {}

  // In a transaction of its own.
  Result<> commit(const std::function<void()>& work) {
    StoreTask task{.work = [&](ClubTables&) {
      work();
      return true;
    }};
    hints = commit_group(tables, {&task, 1});
    return task.stored;
  }

  [[nodiscard]] std::vector<std::string> names() const {
    return sql->all("SELECT name FROM users ORDER BY id", {}, first_bytes);
  }
  void add_user(const std::string& name) const {
    sql->execute("INSERT INTO users (name, created_at) VALUES (?1, 0)", {name});
  }
  MatchTables& matches() { return tables.matches(); }
  JobTables& jobs() { return tables.jobs(); }

  static MatchWrite write(std::uint32_t revision, const std::string& state) {
    return {.revision = revision,
            .progress = "progress",
            .state = SavedState{1, state},
            .step = StepRow{revision, "request " + state, "step " + state}};
  }

  // At revision 0. Its rows are written here, since only a real match has an event.
  [[nodiscard]] MatchKey add_match(const std::string& id) const {
    sql->execute("INSERT INTO scenarios (hash, source) VALUES ('hash', x'') ON CONFLICT DO NOTHING", {});
    const MatchKey key = *sql->one(
        "INSERT INTO matches (public_id, scenario, live, timed, header) VALUES (?1, 'hash', 0, 0, x'') RETURNING id",
        {id}, first_integer);
    sql->execute(
        "INSERT INTO positions (match_id, revision, progress, state_format, state) VALUES (?1, 0, x'', 1, x'')", {key});
    return key;
  }

  std::unique_ptr<Sql> sql;
  SqlTables tables;
  std::vector<ChangeHint> hints;
};

}  // namespace bivouac::test
