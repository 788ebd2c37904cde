// The lean form's layout. That the web client gets all back from it is tested in tests/browser/tabletop-lean.spec.js.
#include <google/protobuf/text_format.h>

#include "rules/tabletop/open/open_rules.hpp"
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

api::Update update_from_text(const std::string& text) {
  api::Update update;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &update));
  return update;
}

void expect_lean_form(const std::string& full, const std::string& expected) {
  api::Update lean;
  ASSERT_TRUE(lean.ParseFromString(open_rules().lean(update_from_text(full).SerializeAsString())));
  EXPECT_EQ(lean.DebugString(), update_from_text(expected).DebugString());
}

TEST(TabletopLean, AFootprintCountsFromTheLastOfItsPieceAndAUnitStandsForItsRecord) {
  expect_lean_form(R"(
    seq: 7 awaited: "red"
    changes { prompt: "Move." tabletop {
      units { id: 3 side: SIDE_FIRST footprint { x: 650 y: -20 facing: 90 front: 300 depth: 100 } arm: ARM_FOOT
              figures: 12 formation: FORMATION_LINE state: STATE_UNFORMED shooting: true }
      units { id: 4 side: SIDE_FIRST footprint { front: 50 depth: 50 } arm: ARM_FOOT figures: 2 }
      records { id: 3 turn: 5 figures: 12 formation: FORMATION_LINE state: STATE_UNFORMED }
      records { id: 4 figures: 2 fate: FATE_GONE }
      removed: 9 } }
    events { tabletop { text: "Foot moved." rule: "B19" moved {
      piece { id: 3 side: SIDE_FIRST footprint { x: 700 y: -20 facing: 90 front: 300 depth: 100 } arm: ARM_FOOT }
      to { x: 650 y: -20 facing: 90 front: 300 depth: 100 } } } })",
                   R"(
    seq: 7 awaited: "red"
    changes { prompt: "Move." tabletop {
      lean_events { moved { piece { lean: [3, 700, -20, 90, 300, 100] } lean_to: -50 } }
      units { lean: [3, 12, 1, 2, 5] shooting: true }
      units { lean: [4, 2, 0, 0, -1, 0, 0, 0, 50, 50] }
      records { id: 4 figures: 2 fate: FATE_GONE }
      removed: 9 } })");
}

TEST(TabletopLean, WhatAClientCannotPutBackStays) {
  const std::string long_summary(200, 'a');
  for (const std::string& event : std::vector<std::string>{
           "moved { piece { id: 99 side: SIDE_SECOND footprint { x: 1 } arm: ARM_GUNS flash: true } to { x: 2 } }",
           "captured { piece { id: 30 side: SIDE_SECOND } }", R"(rule: "N14" escaped { die: 3 })",
           "text: \"" + long_summary + "\" ended {}"}) {
    expect_lean_form("events { tabletop { " + event + " } }", "changes { tabletop { lean_events { " + event + " } } }");
  }
  for (const char* whole : {"seq: 1 view { tabletop { units { id: 1 side: SIDE_FIRST } } }",
                            R"(changes { prompt: "" } outcome { reason: "dawn" })",
                            "changes { tabletop { units { id: 99 footprint { x: 1 } flash: true } } }"}) {
    expect_lean_form(whole, whole);
  }
}

TEST(TabletopLean, ADamagedUpdateIsAFault) {
  const std::string whole = update_from_text(R"(awaited: "red")").SerializeAsString();
  for (std::size_t size = 1; size < whole.size(); ++size) {
    EXPECT_THROW(std::ignore = open_rules().lean(whole.substr(0, size)), BrokenInvariant);
  }
}

}  // namespace
}  // namespace bivouac::tabletop
