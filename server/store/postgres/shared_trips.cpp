#include "server/store/postgres/shared_trips.hpp"

namespace bivouac {
namespace {

// It is not a std::exception, so that nothing takes it for a failure.
struct AnswerAwaited {};

std::size_t fingerprint_of_value(const SqlValue& value) {
  const std::hash<std::string_view> hash;
  if (const auto* blob = std::get_if<Blob>(&value)) return hash(blob->bytes);
  if (const auto* text = std::get_if<std::string_view>(&value)) return hash(*text);
  const auto* number = std::get_if<std::int64_t>(&value);
  return number == nullptr ? 0 : *number;
}

std::size_t fingerprint_of_statement(const char* statement, std::span<const SqlValue> values) {
  constexpr std::size_t large_prime = 0x100000001b3;
  std::size_t print = std::hash<const char*>()(statement);
  for (const SqlValue& value : values) print = print * large_prime + fingerprint_of_value(value);
  return print;
}

}  // namespace

bool SharedTrips::run(std::span<const SqlTask> tasks) {
  std::vector<Progress> unfinished;
  unfinished.reserve(tasks.size());
  for (const SqlTask& task : tasks) unfinished.push_back({&task, {}});
  while (true) {
    std::vector<Progress> waiting;
    for (Progress& progress : unfinished) {
      running_ = &progress;
      statements_seen_ = 0;
      try {
        if (!progress.task->work()) return false;
      } catch (const AnswerAwaited&) {
        waiting.push_back(std::move(progress));
      }
    }
    if (waiting.empty()) return true;
    connection_.make_trip();
    unfinished = std::move(waiting);
  }
}

std::shared_ptr<const PgAnswer> SharedTrips::send_once(const char* statement, std::span<const SqlValue> values) {
  const std::size_t fingerprint = fingerprint_of_statement(statement, values);
  std::vector<Sent>& sent = running_->sent;
  if (statements_seen_ == sent.size()) sent.push_back({fingerprint, connection_.queue(statement, values)});
  const Sent& earlier = sent[statements_seen_++];
  if (earlier.fingerprint != fingerprint) throw DatabaseError("a task did something else when it was run again");
  return earlier.answer;
}

void SharedTrips::send(const char* statement, std::span<const SqlValue> values) { send_once(statement, values); }

int SharedTrips::ask(const char* statement, std::span<const SqlValue> values,
                     const std::function<void(const Row&)>& each) {
  const auto answer = send_once(statement, values);
  if (!answer->has_come()) {
    if (running_->task->takes_turns) throw AnswerAwaited();
    connection_.make_trip();
  }
  return answer->read(each);
}

}  // namespace bivouac
