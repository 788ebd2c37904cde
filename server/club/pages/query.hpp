#pragma once

#include "server/club/pages/page.hpp"
#include "server/club/tables.hpp"

namespace bivouac {

using PageQuery = std::function<Result<PageSnapshot>(ClubTables&, const std::vector<UserId>&)>;

// A page that needs nothing but the database.
inline PageSource queried_page(ClubStore& store, std::string key, PageQuery query) {
  const auto read = [&store, query = std::move(query)](const std::vector<UserId>& users, Done<PageSnapshot> done) {
    store.query<PageSnapshot>([query, users](ClubTables& tables) { return query(tables, users); }, std::move(done));
  };
  return {std::move(key), read};
}

}  // namespace bivouac
