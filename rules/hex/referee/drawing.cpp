#include "rules/hex/referee/drawing.hpp"

#include <fmt/format.h>

#include "rules/core/text.hpp"
#include "rules/hex/open/messages.hpp"

namespace bivouac::hex {
namespace {

constexpr int hex_width = 70;
constexpr int row_height = 60;
constexpr int margin = 50;

std::string centred_on(Hex hex) {
  return fmt::format("translate({} {})", margin + (hex_width * hex.q) + (hex_width / 2 * hex.r),
                     margin + (row_height * hex.r));
}

std::string_view colour_of(v1::Look look) {
  switch (look) {
    case v1::LOOK_CAMP: return "#e8d5a8";
    case v1::LOOK_WOODS: return "#a9c08f";
    case v1::LOOK_PRAIRIE: return "#e3e4b0";
    case v1::LOOK_MARSH: return "#a8c5b8";
    case v1::LOOK_WATER: return "#7fa9cc";
    case v1::LOOK_FORD: return "#c3d9e6";
    case v1::LOOK_HILL: return "#cfb691";
    default: return "#f1ecd9";
  }
}

std::string drawn_hex(const Setup& setup, Hex hex) {
  const v1::Terrain& terrain = setup.terrain(hex);
  return fmt::format(R"(<g transform="{}"><title>{}</title>)"
                     R"(<path d="M0-40 35-20V20L0 40-35 20V-20Z" fill="{}" stroke="#7a7460"/>)"
                     R"(<text y="32" font-size="8" fill="#4d493c">{},{}</text></g>)",
                     centred_on(hex), xml_escaped(terrain.name()), colour_of(terrain.look()), hex.column(), hex.row());
}

std::string drawn_landmark(const v1::Landmark& landmark) {
  return fmt::format(R"svg(<text transform="{} rotate({})" y="6" font-size="18" font-style="italic">{}</text>)svg",
                     centred_on(hex_from(landmark.at())), landmark.angle_degrees(), xml_escaped(landmark.label()));
}

// The sides differ in shape as well as colour.
std::string drawn_unit(const Position& position, UnitId id) {
  const Token& token = position.token(id);
  const v1::Unit& unit = position.setup().unit(id);
  const bool first = position.setup().side(id) == Side::first;
  return fmt::format(R"(<g transform="{}" fill="{}"><title>{}</title>)"
                     R"svg(<path transform="rotate({})" d="M34 0 20-9V9Z"/>)svg"
                     R"(<rect x="-22" y="-22" width="44" height="44" rx="{}"/>)"
                     R"(<text y="-1" font-size="7.5" fill="#fff">{}</text>)"
                     R"(<text y="13" font-size="11" fill="#fff">{}</text></g>)",
                     centred_on(token.at), first ? "#8c3b26" : "#27456e", xml_escaped(unit.name()),
                     60 * static_cast<int>(token.facing), first ? 22 : 4, xml_escaped(unit.label()), token.strength);
}

}  // namespace

std::string draw_svg(std::string_view title, const Position& position) {
  const Setup& setup = position.setup();
  const v1::Map& map = setup.view().map();
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="sans-serif" text-anchor="middle">)"
      "\n<title>{}</title>\n",
      (2 * margin) + (hex_width * map.columns()) - (hex_width / 2), (2 * margin) + (row_height * (map.rows() - 1)),
      xml_escaped(title));
  for (int cell = 0; cell < setup.cell_count(); ++cell) svg += drawn_hex(setup, setup.hex_of(cell)) + '\n';
  for (const v1::Landmark& landmark : map.landmarks()) svg += drawn_landmark(landmark) + '\n';
  for (const Side side : both_sides) {
    for (const UnitId id : position.units(side)) svg += drawn_unit(position, id) + '\n';
  }
  return svg + "</svg>\n";
}

}  // namespace bivouac::hex
