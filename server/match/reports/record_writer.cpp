#include "server/match/reports/record_writer.hpp"

#include "server/base/frame.hpp"
#include "server/match/model/transition.hpp"
#include "server/match/reports/record.hpp"

namespace bivouac {

// The steps are a record's last field.
void RecordWriter::begin() {
  const api::Record head = record_without_steps(finished_);
  if (!as_json_) return gzip_.write(to_binary(head));
  std::string json = to_json(head);
  json.back() = ',';
  gzip_.write(json + R"("steps":[)");
}

void RecordWriter::add(const std::vector<StepRow>& rows) {
  if (!std::exchange(begun_, true)) begin();
  for (const StepRow& row : rows) {
    // Protobuf reads encodings laid end to end as one message.
    api::Record part;
    *part.add_steps() = recorded_step(*finished_.battle, read_step(row), row.request);
    if (std::exchange(has_steps_, true) && as_json_) gzip_.write(",");
    gzip_.write(as_json_ ? to_json(part.steps(0)) : to_binary(part));
  }
}

std::string RecordWriter::finish() {
  if (as_json_) gzip_.write("]}");
  return gzip_.finish();
}

}  // namespace bivouac
