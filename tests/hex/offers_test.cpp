#include "rules/hex/open/charge.hpp"
#include "rules/hex/open/fire.hpp"
#include "rules/hex/open/odds.hpp"
#include "rules/hex/open/open_rules.hpp"
#include "tests/hex/skirmish.hpp"

namespace bivouac::hex {
namespace {

// Goes through every way in which the dice of an attack can fall, like an odometer.
class EveryThrow final : public Dice {
 public:
  int roll(int sides) override {
    if (used_ == wheels_.size()) wheels_.push_back({1, sides});
    chance_ /= sides;
    return wheels_[used_++].face;
  }

  [[nodiscard]] double chance() const { return chance_; }

  bool next() {
    used_ = 0;
    chance_ = 1;
    while (!wheels_.empty() && ++wheels_.back().face > wheels_.back().sides) wheels_.pop_back();
    return !wheels_.empty();
  }

 private:
  struct Wheel {
    int face;
    int sides;
  };

  std::vector<Wheel> wheels_;
  std::size_t used_ = 0;
  double chance_ = 1;
};

void make_attack(Position& position, const Fire& fire, Dice& dice) { make_shot(position, fire, dice, nullptr); }

void make_attack(Position& position, const Charge& charge, Dice& dice) {
  fight_charge(position, begin_charge(position, charge, nullptr), dice, nullptr);
}

template <typename Attack>
void expect_true_forecast(const Position& position, const Attack& attack) {
  const Forecast forecast = forecast_of(position, attack);
  for (const auto& [unit, harm] : {std::pair(attack.unit, forecast.own), std::pair(attack.target, forecast.target)}) {
    double hit = 0;
    double loss = 0;
    double broken = 0;
    EveryThrow dice;
    do {
      Position after = position;
      make_attack(after, attack, dice);
      const int lost = position.token(unit).strength - after.token(unit).strength;
      hit += lost > 0 ? dice.chance() : 0;
      loss += lost * dice.chance();
      broken += after.token(unit).broken ? dice.chance() : 0;
    } while (dice.next());
    EXPECT_NEAR(harm.hit_chance, certain * hit, 0.501);
    EXPECT_NEAR(harm.expected_loss, certain * loss, 0.501);
    EXPECT_NEAR(harm.break_chance, certain * broken, 0.501);
  }
}

TEST(HexOffers, ForecastsAgreeWithEveryThrowOfTheDice) {
  for (const char* target : {"Foot", "Chief"}) {
    const v1::View view = Skirmish(duel(1, "Sniper", target)).view();
    const hex::Setup setup(view);
    const UnitId attacker = 1;
    const UnitId defender = 3;
    for (const int wounds : {0, 5}) {
      Position position = position_from(setup, view);
      position.wound(attacker, wounds);
      position.wound(defender, wounds / 2);
      expect_true_forecast(position, Fire{attacker, defender});
      expect_true_forecast(position, Charge{attacker, defender, v1::CHARGE_KIND_RUSH});
      expect_true_forecast(position, Charge{attacker, defender, v1::CHARGE_KIND_ASSAULT});
      position.ammunition[Side::second] = 0;
      expect_true_forecast(position, Charge{attacker, defender, v1::CHARGE_KIND_ASSAULT});
    }
  }
}

TEST(HexOffers, TheSmallestChanceIsNotRoundedToNone) {
  v1::View view = Skirmish(duel(2)).view();
  view.mutable_cards(0)->set_attack(17);
  view.mutable_cards(0)->set_damage(-1);
  const hex::Setup setup(view);
  Position position = position_from(setup, view);
  const Fire fire{1, 3};
  position.wound(fire.target, 9);
  // The firer breaks only if it rolls a 1, and the return fire a 20 and a 6: once in 2,400.
  EXPECT_EQ(forecast_of(position, fire).own.break_chance, 1);
}

TEST(HexOffers, AShotShowsItsChanceItsLossAndItsRisk) {
  const v1::Offers offers = Skirmish(duel(2)).offers("A");
  ASSERT_EQ(offers.shots_size(), 1);
  const v1::AttackOffer& shot = offers.shots(0);
  EXPECT_EQ(shot.strike().hit_chance(), 300);
  EXPECT_EQ(shot.strike().modifiers_size(), 2);
  EXPECT_EQ(shot.expected_loss(), 1600);
  EXPECT_EQ(shot.break_chance(), 25);
  EXPECT_EQ(shot.reply().hit_chance(), 300);
  EXPECT_EQ(shot.own_expected_loss(), 1560);
  EXPECT_EQ(shot.warnings(0).rule(), "H6");
}

TEST(HexOffers, WhatIsNotAllowedComesWithItsRuleAndReason) {
  const Skirmish game(duel(3));
  const v1::Offers own = game.offers("A");
  EXPECT_FALSE(own.has_no_move());
  EXPECT_EQ(own.no_shot().rule(), "H12");
  EXPECT_EQ(own.no_charge().rule(), "H5");
  EXPECT_EQ(own.barred(0).no_shot().message(), "B is 3 hexes away, and the range of A is 2.");

  const v1::Offers enemy = game.offers("B");
  EXPECT_EQ(enemy.moves_size(), 0);
  EXPECT_EQ(enemy.no_move().message(), "B is not yours to command.");
  EXPECT_EQ(enemy.arc_size(), 10);
  EXPECT_EQ(open_rules().offers(game.state->view(Viewer::first), {Side::first}, 99).error().rule, "H1");
}

TEST(HexOffers, AMoveFacesTheEnemyAndShowsTheShotsThatItOpens) {
  Layout layout = duel(3);
  layout.first[0].facing = "W";
  const Skirmish game(layout);
  const v1::Offers offers = game.offers("A");
  EXPECT_EQ(hex_from(offers.moves(0).to()), Hex::at(4, 4));
  EXPECT_EQ(hex_from(offers.moves(1).to()), Hex::at(5, 4));
  EXPECT_EQ(offers.moves(1).facing(), v1::FACING_EAST);
  EXPECT_THAT(offers.moves(1).targets(), ::testing::ElementsAre(game.id("B")));
  EXPECT_EQ(game.preview(game.move("A", 5, 4, Facing::east)).shots_size(), 1);
  EXPECT_EQ(game.preview(game.move("A", 5, 4, Facing::west)).shots_size(), 0);
}

TEST(HexOffers, EndingTheTurnWarnsOfUnitsThatCouldStillAttack) {
  const Skirmish game(duel(2));
  EXPECT_THAT(game.view().ready().attackers(), ::testing::ElementsAre(game.id("A")));
  EXPECT_EQ(game.preview(EndTurn{}).warnings(0).message(),
            "This ends your turn while 1 unit could still attack, and cannot be undone.");
  EXPECT_EQ(game.preview(EndPhase{}).warnings_size(), 0);

  Layout layout = duel(2);
  layout.first.push_back({"Charger", "Foot", 8, 4, "E"});
  layout.first.push_back({"Rider", "Horse", 6, 6, "NW"});
  EXPECT_THAT(Skirmish(layout).preview(EndTurn{}).warnings(0).message(), ::testing::HasSubstr("while 3 units could"))
      << "one in each phase, and A only once";
}

}  // namespace
}  // namespace bivouac::hex
