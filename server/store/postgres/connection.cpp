#include "server/store/postgres/connection.hpp"

#include <endian.h>
#include <fmt/format.h>
#include <libpq-fe.h>
#include <openssl/ssl.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ranges>

#include "server/store/postgres/dialect.hpp"

namespace bivouac {
namespace {

// From the catalog pg_type.
constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid text_type = 25;
constexpr Oid numeric_type = 1700;
// For each kind of SqlValue. The type of a null is left to the database.
constexpr std::array<Oid, 4> value_types{0, bigint_type, text_type, bytea_type};
constexpr int in_binary = 1;
constexpr std::string_view deadlock_detected = "40P01";

// A server that loses power in the middle of a pipeline leaves its session active, where no timeout ends it and it
// keeps its locks. With these, the database notices within 8 s.
constexpr const char* opening_statement =
    "SELECT pg_backend_pid(), set_config('tcp_keepalives_idle', '3', false), "
    "set_config('tcp_keepalives_interval', '1', false), set_config('tcp_keepalives_count', '5', false), "
    "set_config('tcp_user_timeout', '8000', false)";

std::int64_t big_endian(std::string_view bytes) {
  std::uint64_t value = !bytes.empty() && static_cast<signed char>(bytes.front()) < 0 ? ~std::uint64_t{} : 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(value);
}

// What sum() gives: a count of digits, the power of the first, a sign and a scale, then digits in base 10,000.
std::int64_t whole_part_of_numeric(std::string_view bytes) {
  const auto field = [&](std::size_t index) {
    return 2 * index < bytes.size() ? big_endian(bytes.substr(2 * index, 2)) : 0;
  };
  std::int64_t value = 0;
  for (std::int64_t digit = 0; digit <= field(1); ++digit) value = value * 10'000 + field(4 + digit);
  return field(2) == 0 ? value : -value;
}

class PgRow final : public Row {
 public:
  PgRow(const PGresult* answer, int row) : answer_(answer), row_(row) {}

  [[nodiscard]] std::int64_t integer(int column) const override {
    return PQftype(answer_, column) == numeric_type ? whole_part_of_numeric(cell(column)) : big_endian(cell(column));
  }
  [[nodiscard]] std::string bytes(int column) const override { return std::string(cell(column)); }

 private:
  [[nodiscard]] std::string_view cell(int column) const {
    return {PQgetvalue(answer_, row_, column), static_cast<std::size_t>(PQgetlength(answer_, row_, column))};
  }

  const PGresult* answer_;
  int row_;
};

// Values in the form that libpq sends.
struct Parameters {
  explicit Parameters(std::span<const SqlValue> values) : formats(values.size(), in_binary) {
    own.reserve(values.size());
    for (const SqlValue& value : values) {
      const std::string_view bytes = encoded(value);
      starts.push_back(std::holds_alternative<std::nullptr_t>(value) ? nullptr : (bytes.empty() ? "" : bytes.data()));
      lengths.push_back(static_cast<int>(bytes.size()));
      types.push_back(value_types.at(value.index()));
      shape += static_cast<char>('a' + value.index());
    }
  }

  std::string_view encoded(const SqlValue& value) {
    if (const auto* blob = std::get_if<Blob>(&value)) return blob->bytes;
    if (const auto* text = std::get_if<std::string_view>(&value)) return own.emplace_back(postgres_text(*text));
    const auto* number = std::get_if<std::int64_t>(&value);
    const std::uint64_t swapped = htobe64(number == nullptr ? 0 : *number);
    return own.emplace_back(reinterpret_cast<const char*>(&swapped), sizeof swapped);
  }

  std::vector<std::string> own;
  std::vector<const char*> starts;
  std::vector<int> lengths;
  std::vector<int> formats;
  std::vector<Oid> types;
  std::string shape;
};

PGconn* connected_to(const std::string& url) {
  const std::array<std::pair<const char*, const char*>, 8> settings{{
      {"connect_timeout", "5"},
      {"target_session_attrs", "read-write"},
      {"fallback_application_name", "bivouac"},
      // A migration waits without limit, so it needs these to learn that the database's machine has gone.
      {"keepalives_idle", "10"},
      {"keepalives_interval", "2"},
      {"keepalives_count", "5"},
      // The URL can change any that come before it.
      {"dbname", url.c_str()},
      {"client_encoding", "UTF8"},
  }};
  std::array<const char*, settings.size() + 1> keys{};
  std::array<const char*, settings.size() + 1> values{};
  std::ranges::copy(std::views::keys(settings), keys.begin());
  std::ranges::copy(std::views::values(settings), values.begin());
  return PQconnectdbParams(keys.data(), values.data(), 1);
}

// An older libpq leaves the end of a long TLS record with OpenSSL, where poll cannot see it.
bool holds_decrypted_bytes(PGconn* link) {
  const auto* tls = static_cast<const SSL*>(PQsslStruct(link, "OpenSSL"));
  return tls != nullptr && SSL_pending(tls) > 0;
}

// Without its detail, which may quote a row.
[[noreturn]] void throw_failure(const PGresult* answer) {
  const char* state = PQresultErrorField(answer, PG_DIAG_SQLSTATE);
  const char* message = PQresultErrorField(answer, PG_DIAG_MESSAGE_PRIMARY);
  if (state == nullptr || message == nullptr) throw Unreachable(PQresultErrorMessage(answer));
  if (state == deadlock_detected) throw Deadlock(message);
  throw DatabaseError(message);
}

}  // namespace

std::string postgres_place(const std::string& url) {
  // libpq's own complaint would quote the password.
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(PQconninfoParse(url.c_str(), nullptr),
                                                                               PQconninfoFree);
  std::map<std::string, std::string> given;
  for (const PQconninfoOption* option = options.get(); option != nullptr && option->keyword != nullptr; ++option) {
    if (option->val != nullptr) given[option->keyword] = option->val;
  }
  // An @ or / in a password leaves part of it in one of these.
  const bool spilled = (given["host"] + given["port"] + given["dbname"]).contains('@');
  if (!options || spilled) {
    throw DatabaseError(
        "its URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/NAME, with any of %@:/?# in the password "
        "percent-encoded");
  }
  return fmt::format("postgresql://{}{}{}/{}", given["host"], given["port"].empty() ? "" : ":", given["port"],
                     given["dbname"]);
}

int PgAnswer::read(const std::function<void(const Row&)>& each) const {
  for (int row = 0; each && row < PQntuples(result_.get()); ++row) each(PgRow(result_.get(), row));
  return static_cast<int>(std::strtol(PQcmdTuples(result_.get()), nullptr, 10));
}

PgConnection::PgConnection(const std::string& url) : link_(connected_to(url), PQfinish) {
  check(PQstatus(link_.get()) == CONNECTION_OK);
  PQsetNoticeProcessor(link_.get(), [](void*, const char*) {}, nullptr);
  check(PQsetnonblocking(link_.get(), 1) == 0 && PQenterPipelineMode(link_.get()) == 1);
  session_ = unprepared_number(opening_statement);
}

// A statement with no name works through any pooler.
int PgConnection::unprepared_number(const char* statement) {
  check(PQsendQueryParams(link_.get(), statement, 0, nullptr, nullptr, nullptr, nullptr, in_binary) == 1);
  const auto answer = awaited_.emplace_back(std::nullopt, false, std::make_shared<PgAnswer>()).answer;
  make_trip();
  int found = 0;
  answer->read([&](const Row& row) { found = static_cast<int>(row.integer(0)); });
  return found;
}

// A pooler makes up the process id that it greets with.
bool PgConnection::is_through_pooler() const { return PQbackendPID(link_.get()) != session_; }

bool PgConnection::keeps_its_session() { return unprepared_number("SELECT pg_backend_pid()") == session_; }

void PgConnection::check(bool went_well) const {
  if (went_well) return;
  const std::string_view message = PQerrorMessage(link_.get());
  throw Unreachable(std::string(message.substr(0, message.find('\n'))));
}

std::shared_ptr<const PgAnswer> PgConnection::put(const char* statement, std::span<const SqlValue> values,
                                                  bool queued) {
  const Parameters given(values);
  const int count = static_cast<int>(values.size());
  const auto [known, is_new] = prepared_.try_emplace({statement, given.shape});
  std::string& name = known->second;
  if (is_new) {
    name = fmt::format("s{}", ++names_used_);
    check(PQsendPrepare(link_.get(), name.c_str(), postgres_statement(statement).c_str(), count, given.types.data()) ==
          1);
    awaited_.push_back({known->first, queued});
  }
  check(PQsendQueryPrepared(link_.get(), name.c_str(), count, given.starts.data(), given.lengths.data(),
                            given.formats.data(), in_binary) == 1);
  return awaited_.emplace_back(std::nullopt, queued, std::make_shared<PgAnswer>()).answer;
}

std::shared_ptr<const PgAnswer> PgConnection::queue(const char* statement, std::span<const SqlValue> values) {
  return put(statement, values, true);
}

int PgConnection::run(const char* statement, std::span<const SqlValue> values,
                      const std::function<void(const Row&)>& each) {
  const auto answer = put(statement, values, false);
  make_trip();
  return answer->read(each);
}

void PgConnection::make_trip() {
  if (awaited_.empty()) return;
  ++trips_;
  check(PQpipelineSync(link_.get()) == 1);
  Answer failed(nullptr, PQclear);
  bool queued_failed = false;
  for (const Awaited& awaited : std::exchange(awaited_, {})) {
    Answer last = next_answer();
    check(last && !next_answer());
    const ExecStatusType status = PQresultStatus(last.get());
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
      if (awaited.answer) awaited.answer->result_ = std::move(last);
      continue;
    }
    if (awaited.prepares) prepared_.erase(*awaited.prepares);
    if (failed) continue;
    failed.swap(last);
    queued_failed = awaited.queued;
  }
  check(PQresultStatus(next_answer().get()) == PGRES_PIPELINE_SYNC);
  // Whoever queued it has gone on as if it had worked, so no savepoint can be trusted.
  if (queued_failed) run("ROLLBACK");
  if (failed) throw_failure(failed.get());
}

std::int64_t PgConnection::number(const char* statement, std::span<const SqlValue> values) {
  std::int64_t found = 0;
  run(statement, values, [&](const Row& row) { found = row.integer(0); });
  return found;
}

void PgConnection::script(const std::string& statements) {
  make_trip();
  check(PQexitPipelineMode(link_.get()) == 1);
  const Answer answer(PQexec(link_.get(), statements.c_str()), PQclear);
  check(answer && PQenterPipelineMode(link_.get()) == 1);
  if (PQresultStatus(answer.get()) == PGRES_FATAL_ERROR) throw_failure(answer.get());
}

PgConnection::Answer PgConnection::next_answer() {
  while (PQisBusy(link_.get()) == 1) {
    const int unsent = PQflush(link_.get());
    check(unsent >= 0);
    // Sending reads too.
    if (PQisBusy(link_.get()) == 0) break;
    if (!exchange(patience, unsent > 0)) throw Unreachable(fmt::format("no answer in {} ms", patience.count()));
  }
  return {PQgetResult(link_.get()), PQclear};
}

// False if the socket was not ready in time.
bool PgConnection::exchange(Millis wait, bool sending) {
  check(PQstatus(link_.get()) == CONNECTION_OK);
  pollfd socket{PQsocket(link_.get()), static_cast<short>(sending ? POLLIN | POLLOUT : POLLIN), 0};
  if (!holds_decrypted_bytes(link_.get()) && ::poll(&socket, 1, static_cast<int>(wait.count())) == 0) return false;
  check(PQconsumeInput(link_.get()) == 1);
  return true;
}

bool PgConnection::in_transaction() const {
  const PGTransactionStatusType status = PQtransactionStatus(link_.get());
  return !awaited_.empty() || status == PQTRANS_INTRANS || status == PQTRANS_INERROR;
}

bool PgConnection::hung_up() {
  try {
    while (exchange({}, false)) continue;
    return false;
  } catch (const Unreachable&) {
    return true;
  }
}

std::vector<PgConnection::Notification> PgConnection::notifications(Millis wait) {
  std::vector<Notification> heard;
  const auto collect = [&] {
    while (PGnotify* next = PQnotifies(link_.get())) {
      heard.push_back({next->be_pid, next->extra});
      PQfreemem(next);
    }
  };
  collect();
  if (heard.empty() && exchange(wait, false)) collect();
  return heard;
}

}  // namespace bivouac
