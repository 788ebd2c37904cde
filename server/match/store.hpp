#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "server/match/problem.hpp"

namespace bivouac {

// Runs work on its own thread, inside a transaction, and answers on the loop once that is committed.
template <typename Tables>
class Store {
 public:
  virtual ~Store() = default;

  // Work that gives a problem is rolled back. It may touch nothing but its tables and what it has captured.
  template <typename T>
  void transact(std::function<Result<T>(Tables&)> work, Done<T> done) {
    auto result = std::make_shared<Result<T>>(problem(Code::unavailable, {}));
    run([result, work = std::move(work)](Tables& tables) { return (*result = work(tables)).has_value(); },
        [result, done = std::move(done)](const Result<>& stored) {
          done(stored ? std::move(*result) : failure(stored));
        });
  }

 protected:
  // `work` says whether to keep its writes. `done` gets a problem only if the database failed.
  virtual void run(std::function<bool(Tables&)> work, Done<> done) = 0;
};

}  // namespace bivouac
