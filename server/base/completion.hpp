// Callbacks that are called exactly once, whatever throws.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "server/base/exceptions.hpp"
#include "server/base/loop.hpp"

namespace bivouac {

// Passes on the first call and no other. If every copy is dropped uncalled, as when the code that held it has thrown,
// `done` gets a problem from the loop. It belongs wherever something waits on a chain of callbacks that it does not
// own.
template <typename T>
Done<T> exactly_once(Loop& loop, Done<T> done) {
  struct Pending {
    Pending(Loop& on, Done<T> waiting) : loop(on), done(std::move(waiting)) {}
    Pending(const Pending&) = delete;
    Pending& operator=(const Pending&) = delete;
    ~Pending() {
      if (done) contain([this] { loop.post([late = std::move(done)] { late(server_fault()); }); });
    }

    Loop& loop;
    Done<T> done;
  };
  return [pending = std::make_shared<Pending>(loop, std::move(done))](Result<T> result) {
    if (const Done<T> first = std::exchange(pending->done, nullptr)) first(std::move(result));
  };
}

// Runs slow work on the pool, and answers on the loop. Work that throws gives a problem.
template <typename T>
void run_on_pool(Loop& loop, std::function<Result<T>()> work, Done<T> done) {
  auto result = std::make_shared<Result<T>>(server_fault());
  loop.offload([result, work = std::move(work)] { contain([&] { *result = work(); }); },
               [result, done = std::move(done)] { done(std::move(*result)); });
}

}  // namespace bivouac
