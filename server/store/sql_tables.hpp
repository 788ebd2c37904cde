#pragma once

#include <memory>

#include "server/club/tables.hpp"
#include "server/store/sql.hpp"

namespace bivouac {

std::unique_ptr<PeopleTables> people_tables(Sql& sql);
std::unique_ptr<ListTables> list_tables(Sql& sql);
std::unique_ptr<MatchTables> match_tables(Sql& sql);

// Every table, over one connection.
class SqlTables final : public ClubTables {
 public:
  explicit SqlTables(Sql& sql) : people_(people_tables(sql)), lists_(list_tables(sql)), matches_(match_tables(sql)) {}

  PeopleTables& people() override { return *people_; }
  ListTables& lists() override { return *lists_; }
  MatchTables& matches() override { return *matches_; }

 private:
  std::unique_ptr<PeopleTables> people_;
  std::unique_ptr<ListTables> lists_;
  std::unique_ptr<MatchTables> matches_;
};

}  // namespace bivouac
