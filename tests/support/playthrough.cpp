#include "tests/support/playthrough.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "rules/core/text.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

using Lines = std::vector<std::string>;

google::protobuf::TextFormat::Printer& one_line_printer() {
  static google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseShortRepeatedPrimitives(true);
  return printer;
}

// A line for each field of the rule set's own message, and for each message in a list.
void add_lines(const google::protobuf::Message& message, std::string_view heading, Lines& lines) {
  using google::protobuf::FieldDescriptor;
  const auto* reflection = message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection->ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool nested = field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE;
    if (nested && field->containing_oneof() != nullptr && field->containing_oneof()->name() == "game") {
      add_lines(reflection->GetMessage(message, field), heading, lines);
      continue;
    }
    Lines values(field->is_repeated() ? reflection->FieldSize(message, field) : 1);
    for (int index = 0; std::string & value : values) {
      one_line_printer().PrintFieldValueToString(message, field, field->is_repeated() ? index++ : -1, &value);
      if (nested) lines.push_back(fmt::format("{} {} {{ {}}}", heading, field->name(), value));
    }
    if (!nested) lines.push_back(fmt::format("{} {}: {}", heading, field->name(), fmt::join(values, ", ")));
  }
}

// Each line once, under the viewers who get it, in the order in which it first comes.
std::string by_audience(const Battle& battle, const PerViewer<Lines>& told) {
  const PerViewer<std::string> names{{battle.side_id(Side::first), battle.side_id(Side::second), "spectator", "truth"}};
  PerViewer<Lines> left = told;
  std::string text;
  std::string last_audience;
  for (const Viewer source : all_viewers) {
    while (!left[source].empty()) {
      const std::string line = left[source].front();
      Lines audience;
      for (const Viewer viewer : all_viewers) {
        const auto found = std::ranges::find(left[viewer], line);
        if (found == left[viewer].end()) continue;
        left[viewer].erase(found);
        audience.push_back(names[viewer]);
      }
      const std::string who = audience.size() == all_viewers.size() ? "all" : fmt::to_string(fmt::join(audience, ", "));
      if (std::exchange(last_audience, who) != who) text += fmt::format("  to {}\n", who);
      text += fmt::format("    {}\n", line);
    }
  }
  return text;
}

std::string step_text(const Battle& battle, const Step& step) {
  PerViewer<Lines> told;
  for (const Viewer viewer : all_viewers) {
    for (const api::Event& event : step.news[viewer].events) add_lines(event, "event", told[viewer]);
    if (step.news[viewer].changes) add_lines(*step.news[viewer].changes, "change", told[viewer]);
  }
  return by_audience(battle, told);
}

}  // namespace

std::string playthrough(const Battle& battle, std::uint64_t seed, int max_orders, const Options& options) {
  Options settled = *settle_options(battle.scenario->info());
  for (const auto& [key, value] : options) settled.at(key) = value;
  auto state = battle.scenario->start(settled);
  SeededDice dice(seed);
  SeededDice whim(~seed);

  PerViewer<Lines> first_views;
  for (const Viewer viewer : all_viewers) add_lines(state->view(viewer), "view", first_views[viewer]);
  std::string text =
      fmt::format("{}, seed {}\n{}", battle.scenario->info().id(), seed, by_audience(battle, first_views));

  for (int number = 1; number <= max_orders && !state->status().ending; ++number) {
    const Side side = state->status().awaited[Side::first] ? Side::first : Side::second;
    const auto orders = battle.rules->open().suggest(state->view(viewer_of(side)), {side});
    const api::Order& order = orders.at(whim.below(std::max<std::size_t>(orders.size(), 1)));
    const Step step = state->apply({side}, order, dice).value();
    std::string order_text;
    one_line_printer().PrintToString(order, &order_text);
    text += fmt::format("\n{}. {}: {}\n{}", number, battle.side_id(side), trimmed(order_text), step_text(battle, step));
    state = step.state;
  }
  if (const auto ending = state->status().ending) {
    text += fmt::format("\nwinner: {}; reason: {}\n", ending->winner ? battle.side_id(*ending->winner) : "none",
                        ending->reason);
  }
  return text;
}

void expect_golden(const std::string& path, const std::string& text) {
  const char* update = std::getenv("BIVOUAC_UPDATE_GOLDEN");
  if (update != nullptr && std::string_view(update) == "1") {
    std::ofstream file(project_path(path), std::ios::binary);
    file << text << std::flush;
    EXPECT_TRUE(file.good()) << "cannot write " << path;
    return;
  }
  std::istringstream golden(read_file(project_path(path)));
  std::istringstream actual(text);
  for (int number = 1; golden || actual; ++number) {
    std::string golden_line = "(the end)";
    std::string actual_line = "(the end)";
    std::getline(golden, golden_line);
    std::getline(actual, actual_line);
    ASSERT_EQ(actual_line, golden_line) << path << ":" << number << " differs. If the change is meant, run the suite "
                                        << "with BIVOUAC_UPDATE_GOLDEN=1 and read the file's diff.";
  }
}

}  // namespace bivouac::test
