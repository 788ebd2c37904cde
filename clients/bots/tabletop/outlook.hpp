// How good a place is for one unit: its volley now, the enemy's reply, its own next attack, and the ground.
#pragma once

#include <array>
#include <vector>

#include "clients/bots/tabletop/stakes.hpp"

namespace bivouac::tabletop::bots {

// For each foe, what stands between him and one friend where that friend is now.
struct Standing {
  std::vector<Worth> threats;
  const Troop* quarry = nullptr;  // the foe whom the friend is placed to charge
};

// It serves one unit in one formation, so that each melee's odds are worked out once.
class Outlook {
 public:
  // `standings` has one for each friend, or none.
  Outlook(const Picture& picture, const Troop& troop, std::span<const Standing> standings = {});

  [[nodiscard]] const Unit& unit() const { return troop_.unit; }
  [[nodiscard]] Point goal() const { return goal_; }
  [[nodiscard]] bool faces_away_from_goal() const;
  Worth judge(const Footprint& place);
  Standing standing_at(const Footprint& place);
  // The enemy's reply alone. `beaten` is a foe who, with that chance, will make none.
  Worth danger_at(const Footprint& place, const Troop* beaten = nullptr, Share chance = 0);

 private:
  struct Matchup {
    const Troop* foe;
    Worth elsewhere = 0;  // the worst that he can do to another friend
    bool claimed = false;
    Length apart = 0;  // from the place that is being judged
    // To the front, and to the flank.
    std::array<std::optional<Worth>, 2> our_charge;
    std::array<std::optional<Worth>, 2> his_charge;
    std::optional<Worth> best_attack;
  };

  void choose_goal();
  [[nodiscard]] bool flees() const;
  Worth our_charge(Matchup& matchup, bool flank);
  Worth his_charge(Matchup& matchup, bool flank);
  Worth best_attack(Matchup& matchup);
  [[nodiscard]] bool could_charge(const Unit& charger, const Unit& target, Length apart) const;
  [[nodiscard]] Worth his_volley(const Troop& foe, Length apart) const;
  [[nodiscard]] Worth better_volley(const Troop& foe, Length apart, Worth to_beat) const;
  Worth threat(Matchup& matchup, Length apart);
  Worth added_threat(Matchup& matchup, Length apart);
  Worth prospect(Matchup& matchup, Length apart);
  [[nodiscard]] Worth ground() const;
  [[nodiscard]] Worth captures() const;
  [[nodiscard]] Worth noise() const;

  const Picture* picture_;
  Troop troop_;  // at the place that is being judged
  std::optional<pb::Formation> fighting_;
  Length stride_;  // its move, once it has formed
  Share caution_;
  bool retires_ = false;
  bool detached_ = false;  // it has a post of its own, away from the fight
  Point goal_;
  Length near_enough_ = 0;
  std::vector<Matchup> matchups_;
};

}  // namespace bivouac::tabletop::bots
