#include "rules/core/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace bivouac {
namespace {

std::expected<int, std::string> option_value(const v1::OptionInfo& option, const google::protobuf::Value& value) {
  if (option.has_flag()) {
    if (value.has_bool_value()) return value.bool_value() ? 1 : 0;
    return std::unexpected(fmt::format("The option {} must be true or false.", option.key()));
  }
  const auto& range = option.number();
  const double number = value.number_value();
  if (value.has_number_value() && number == std::floor(number) && number >= range.min() && number <= range.max()) {
    return static_cast<int>(number);
  }
  return std::unexpected(
      fmt::format("The option {} must be a whole number from {} to {}.", option.key(), range.min(), range.max()));
}

std::string unknown_option(const v1::ScenarioInfo& scenario, const std::string& key) {
  std::vector<std::string> known;
  for (const auto& option : scenario.options()) known.push_back(option.key());
  if (known.empty()) return fmt::format("There is no option \"{}\": this scenario has none.", key);
  return fmt::format("There is no option \"{}\". This scenario has: {}.", key, fmt::join(known, ", "));
}

}  // namespace

std::expected<Options, std::string> settle_options(const v1::ScenarioInfo& scenario,
                                                   const google::protobuf::Struct& chosen) {
  Options options;
  for (const auto& option : scenario.options()) {
    options[option.key()] = option.has_flag() ? static_cast<int>(option.flag().standard()) : option.number().standard();
  }
  for (const auto& [key, value] : chosen.fields()) {
    const auto option = std::ranges::find(scenario.options(), key, &v1::OptionInfo::key);
    if (option == scenario.options().end()) return std::unexpected(unknown_option(scenario, key));
    const auto settled = option_value(*option, value);
    if (!settled) return std::unexpected(settled.error());
    options[key] = *settled;
  }
  return options;
}

google::protobuf::Struct options_as_json(const v1::ScenarioInfo& scenario, const Options& options) {
  google::protobuf::Struct json;
  for (const auto& option : scenario.options()) {
    auto& value = (*json.mutable_fields())[option.key()];
    if (option.has_flag()) {
      value.set_bool_value(options.at(option.key()) != 0);
    } else {
      value.set_number_value(options.at(option.key()));
    }
  }
  return json;
}

}  // namespace bivouac
