#pragma once

#include <string>

#include "bivouac/v1/tournaments.pb.h"
#include "rules/core/open_rules.hpp"
#include "server/base/job_runner.hpp"
#include "server/club/context.hpp"
#include "server/match/model/person.hpp"

namespace bivouac {

namespace tournament {
struct Act;
}  // namespace tournament

inline constexpr int max_unfinished_tournaments = 20;  // in one club
inline constexpr int tournaments_a_page = 20;

// Who may do what to a tournament. A change is answered once the matches that it calls for have been made or ended.
class Tournaments {
 public:
  using Reply = Done<api::Tournament>;

  explicit Tournaments(const ClubContext& context);

  void list(const Person& reader, const std::string& club, const std::string& before, Done<api::TournamentList> done);
  void show(const Person& reader, const std::string& id, Reply done);

  void act(const Person& caller, const std::string& id, tournament::Act change, Reply done);

  // For organisers. Rounds count from 1.
  void create(const Person& caller, const std::string& club, const api::TournamentSettings& settings, Reply done);
  void change_settings(const Person& caller, const std::string& id, const api::TournamentSettings& settings,
                       Reply done);
  void set_times(const Person& caller, const std::string& id, int round, const api::RoundTimes& times, Reply done);
  void set_pairings(const Person& caller, const std::string& id, int round, const api::OwnPairings& pairings,
                    Reply done);
  void start_round(const Person& caller, const std::string& id, int round, Reply done);
  void rule(const Person& caller, const std::string& id, const api::GameRuling& ruling, Reply done);

 private:
  void run_job(const std::string& id, const Done<JobRunner::Again>& done);
  void withdraw_leaver(const std::string& subject, const Done<JobRunner::Again>& done);

  ClubContext context_;
};

}  // namespace bivouac
