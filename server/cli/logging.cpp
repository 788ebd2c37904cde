#include "server/cli/logging.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "server/base/frame.hpp"

namespace bivouac {
namespace {

class QuotedMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/, spdlog::memory_buf_t& line) override {
    google::protobuf::Value text;
    text.set_string_value(entry.payload.data(), entry.payload.size());
    const std::string quoted = to_json(text);
    line.append(quoted.data(), quoted.data() + quoted.size());
  }

  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<QuotedMessage>();
  }
};

}  // namespace

void start_logging(bool json) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("bivouac"));
  // Protobuf would log each broken frame, which its sender is told about anyway.
  google::protobuf::SetLogHandler(nullptr);
  if (!json) return spdlog::set_pattern("%Y-%m-%d %H:%M:%S %^%l%$: %v");
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<QuotedMessage>('q').set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%q})");
  spdlog::set_formatter(std::move(formatter));
}

}  // namespace bivouac
