#include "tests/accounts/office.hpp"

#include <map>
#include <set>

namespace bivouac::test {

std::string json_of(const Fields& fields) {
  std::string json;
  for (const auto& [name, value] : fields)
    json += fmt::format(R"({}"{}": "{}")", json.empty() ? "" : ", ", name, value);
  return "{" + json + "}";
}

std::string key_in(const std::string& text) {
  const std::size_t start = text.find('#') + 1;
  const std::string key = text.substr(start, text.find_first_of("\r\n", start) - start);
  return key.substr(key.find('=') + 1);
}

std::string token_in(const Answer& answer) { return answer.as<api::Session>().token(); }

void fail_once_deleted(World& world) {
  world.fault = [&world, deleted = false]() mutable {
    if (deleted) return Fault::commit_fails;
    deleted = world.sql->one("SELECT user_id FROM departures WHERE heir = 0", {}, first_integer).has_value();
    return Fault::none;
  };
}

Answer AccountOffice::sign_up(const std::string& name, const Fields& more, const std::string& token) {
  std::map<std::string, std::string> fields(more.begin(), more.end());
  fields.insert({{"name", name}, {"password", usual_password}});
  return world.post("/accounts", json_of({fields.begin(), fields.end()}),
                    token.empty() ? token_on_arrival(world, arrival) : token);
}

Answer AccountOffice::log_in(const std::string& name, const std::string& password, const std::string& token) {
  return world.post("/accounts/log-in", json_of({{"name", name}, {"password", password}}), token);
}

std::string AccountOffice::account_with_mail(const std::string& name, const std::string& mail) {
  std::string token = token_in(sign_up(name, {{"mail", mail}}));
  EXPECT_EQ(confirm(mailed_key(mail)).verdict(), "ok");
  return token;
}

std::string AccountOffice::api_token(const std::string& token, const std::string& name) {
  return token_in(world.post("/me/tokens", json_of({{"name", name}}), token));
}

Answer AccountOffice::change_mail(const std::string& token, const std::string& mail) {
  return world.post("/me/mail", json_of({{"password", usual_password}, {"mail", mail}}), token);
}

Answer AccountOffice::ask_recovery(const std::string& who) {
  return world.post("/accounts/recovery", json_of({{"nameOrMail", who}}));
}

Answer AccountOffice::erase(const std::string& token, const std::string& password) {
  return world.post("/me/deletion", json_of({{"password", password}}), token);
}

std::string AccountOffice::who_is(const std::string& token) {
  const Answer answer = world.get("/me", token);
  return answer.status == 200 ? answer.as<api::Me>().name() : answer.verdict();
}

std::vector<std::string> AccountOffice::matches_of(const std::string& token) {
  std::vector<std::string> ids;
  for (std::string before;;) {
    const auto page = world.get("/me/matches?before=" + before, token).as<api::MatchList>();
    for (const api::MatchInfo& match : page.matches()) ids.push_back(match.id());
    before = page.next();
    if (before.empty()) return ids;
  }
}

std::vector<std::string> AccountOffice::names_in(const Table& table) {
  const auto match = world.get(table.route()).as<api::MatchInfo>();
  std::vector<std::string> names;
  for (const api::SeatInfo& seat : match.seats()) names.push_back(seat.name());
  return names;
}

std::vector<std::string> AccountOffice::letters(const std::string& mail) {
  world.pass(1ms);
  return bag.take(mail);
}

std::string AccountOffice::mailed_key(const std::string& mail) {
  const auto arrived = letters(mail);
  EXPECT_EQ(arrived.size(), 1);
  return key_in(arrived.at(0));
}

std::string AccountOffice::hosts_key(const AccountLink& link) {
  std::string path;
  world.app->club_context.store.transact<std::string>(
      [&](ClubTables& tables) { return make_link(tables.accounts(), link, world.now()); },
      [&](const Result<std::string>& made) { path = made.value(); });
  world.settle();
  return key_in(path);
}

std::string AccountOffice::all_that_is_stored() {
  world.settle();
  const char* const columns =
      world.sql->is_postgres()
          ? "SELECT 'SELECT ' || column_name || ' FROM ' || table_name FROM information_schema.columns "
            "WHERE table_schema = current_schema() AND data_type IN ('text', 'bytea')"
          : "SELECT 'SELECT ' || c.name || ' FROM ' || t.name FROM sqlite_schema t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table'";
  // A connection knows a statement by its address, so these must stay where they are.
  static std::set<std::string> statements;
  std::string stored;
  for (const std::string& statement : world.sql->all(columns, {}, first_bytes)) {
    const char* const lasting = statements.insert(statement).first->c_str();
    for (const std::string& value : world.sql->all(lasting, {}, first_bytes)) stored += value + "\n";
  }
  return stored;
}

}  // namespace bivouac::test
