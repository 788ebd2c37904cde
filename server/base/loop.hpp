#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace bivouac {

using Millis = std::chrono::milliseconds;
using Micros = std::chrono::microseconds;
using SteadyTime = std::chrono::time_point<std::chrono::steady_clock, Millis>;

// Dropping a timer cancels it.
using Timer = std::shared_ptr<void>;

// The one thread that runs the network and the matches, with its clock.
class Loop {
 public:
  virtual ~Loop() = default;

  // Since 1970, for dates and for what is stored. It jumps when the host sets the clock.
  [[nodiscard]] virtual Millis now() const = 0;
  // For lengths of time, and the clock that timers run on. It never jumps, and means nothing to another process.
  [[nodiscard]] virtual SteadyTime steady_now() const = 0;
  // The processor time that this thread has used.
  [[nodiscard]] virtual Micros busy_time() const = 0;
  [[nodiscard]] virtual Timer after(Millis delay, std::function<void()> then) = 0;
  // This and `busy_time` are the only calls that another thread may make. A loop that is being destroyed drops it.
  virtual void post(std::function<void()> then) = 0;
  // Runs slow work on the pool, and then `then` on the loop. The work must not throw: see `run_on_pool`.
  virtual void offload(std::function<void()> work, std::function<void()> then) = 0;
  // The same for work that may take seconds. It has a pool of its own, so that nothing shorter waits behind it.
  virtual void offload_long(std::function<void()> work, std::function<void()> then) = 0;
};

}  // namespace bivouac
