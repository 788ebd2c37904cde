#include "server/net/requests/readiness.hpp"

#include "server/base/exceptions.hpp"
#include "server/base/secrets.hpp"

namespace bivouac {
namespace {

constexpr Millis readiness_holds_for{1000};
constexpr Millis readiness_patience{2000};
constexpr MatchKey key_of_no_match = 0;

}  // namespace

Readiness::Readiness(Loop& loop, ClubStore& store) : loop_(loop), store_(store), name_(random_word(12)) {}

void Readiness::check(std::function<void(bool)> done) {
  if (ready_) return done(*ready_);
  waiting_.push_back(std::move(done));
  if (waiting_.size() == 1) probe();
}

// A full disk fails only a real write. This one leaves nothing behind, and waits for no other server.
void Readiness::probe() {
  const auto write = [name = name_](ClubTables& tables) {
    tables.matches().set_attendance(key_of_no_match, name, {.spectators = 1}, {});
    tables.matches().set_attendance(key_of_no_match, name, {}, {});
    return Result<>();
  };
  // A store that is silent stays unready until it has answered.
  timer_ = loop_.after(readiness_patience, [this] { conclude(false); });
  store_.read<void>(write, [this](const Result<>& stored) {
    timer_ = loop_.after(readiness_holds_for, [this] { ready_.reset(); });
    conclude(stored.has_value());
  });
}

void Readiness::conclude(bool ready) {
  ready_ = ready;
  for (const auto& done : std::exchange(waiting_, {})) contain([&] { done(ready); });
}

}  // namespace bivouac
