#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "server/base/problem.hpp"

namespace bivouac {

enum class StoreUse { transact, read, query };

// Runs work on its own thread, inside a transaction, and answers on the loop once that is committed.
// Work may touch nothing but its tables and what it has captured, and may be rolled back and run again.
template <typename Tables>
class Store {
 public:
  virtual ~Store() = default;

  // Work that gives a problem is rolled back.
  template <typename T>
  void transact(std::function<Result<T>(Tables&)> work, Done<T> done) {
    hand_over<T>(StoreUse::transact, std::move(work), std::move(done));
  }

  // For work that writes nothing, or only this server's own rows. It waits for no other server, whose commits may land
  // between two of its reads.
  template <typename T>
  void read(std::function<Result<T>(Tables&)> work, Done<T> done) {
    hand_over<T>(StoreUse::read, std::move(work), std::move(done));
  }

  // For work that only reads; a write fails. It runs on another connection and thread, so no commit waits for it. It
  // sees one snapshot, with every commit that was answered before it was asked. Any other commit may be in the snapshot
  // or not, and be answered before it or after. Queries are answered in the order asked.
  template <typename T>
  void query(std::function<Result<T>(Tables&)> work, Done<T> done) {
    hand_over<T>(StoreUse::query, std::move(work), std::move(done));
  }

 protected:
  // `work` says whether to keep its writes. `done` gets a problem only if the database failed.
  virtual void run(StoreUse use, std::function<bool(Tables&)> work, Done<> done) = 0;

 private:
  template <typename T>
  void hand_over(StoreUse use, std::function<Result<T>(Tables&)> work, Done<T> done) {
    auto result = std::make_shared<Result<T>>(problem(Code::unavailable, {}));
    run(
        use, [result, work = std::move(work)](Tables& tables) { return (*result = work(tables)).has_value(); },
        [result, done = std::move(done)](const Result<>& stored) {
          done(stored ? std::move(*result) : failure(stored));
        });
  }
};

}  // namespace bivouac
