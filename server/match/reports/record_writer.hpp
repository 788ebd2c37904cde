#pragma once

#include <string>
#include <vector>

#include "server/base/gzip.hpp"
#include "server/match/model/position.hpp"

namespace bivouac {

// Writes a finished match's record, gzipped, a few steps at a time: a long one is never whole in memory.
class RecordWriter {
 public:
  RecordWriter(Position finished, bool as_json) : finished_(std::move(finished)), as_json_(as_json) {}

  // The journal's next rows. Throws BrokenInvariant if one is damaged.
  void add(const std::vector<StepRow>& rows);
  std::string finish();

 private:
  void begin();

  Position finished_;
  bool as_json_;
  bool begun_ = false;
  bool has_steps_ = false;
  GzipWriter gzip_;
};

}  // namespace bivouac
