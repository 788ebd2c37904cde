#include "rules/core/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/core/text.hpp"

namespace bivouac::phrases {
namespace {

std::string with_capital(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string joined(const std::vector<std::string>& items, std::string_view between, std::string_view before_last) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{}{}{}", fmt::join(items.begin(), items.end() - 1, between), before_last, items.back());
}

}  // namespace

std::string Voice::who(Side side) const {
  return side == reader_ ? "you" : "the " + abridged(info_->sides(index_of(side)).name());
}

std::string Voice::wins_if(Side side, const std::vector<std::string>& conditions) const {
  return with_capital(fmt::format("{} win if {}.", who(side), joined(conditions, ", if ", ", or if ")));
}

void add_readings(api::Terms& terms, const api::ScenarioInfo& info,
                  const std::function<void(const Voice&, api::Terms::Reading&)>& write) {
  for (const Viewer viewer : {Viewer::first, Viewer::second, Viewer::spectator}) {
    const std::optional<Side> reader = side_of(viewer);
    api::Terms::Reading& reading = *terms.add_readings();
    reading.set_viewer(reader ? info.sides(index_of(*reader)).id() : "spectator");
    write(Voice(info, reader), reading);
  }
}

void add_clause(Clauses& clauses, std::string_view rule, std::string text, api::Clause::Topic topic) {
  api::Clause& clause = *clauses.Add();
  clause.set_rule(std::string(rule));
  clause.set_text(with_capital(std::move(text)));
  clause.set_topic(topic);
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  return joined(items, ", ", fmt::format(" {} ", conjunction));
}

std::string counted(int count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace bivouac::phrases
