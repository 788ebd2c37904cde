#include "server/match/live/acts.hpp"

namespace bivouac {

void perform_act(Matches& matches, const std::string& id, const Person& caller, MatchAct act,
                 Done<api::MatchInfo> done) {
  const auto make = [&matches, caller, act = std::move(act)](const Position& position) -> Change {
    const Moment moment = matches.moment();
    Change change = act(position, caller, moment);
    if (change && *change && loss_on_time(position, moment.uptime))
      return problem(Code::conflict, "It is too late: a clock has run out.");
    return change;
  };
  matches.change(id, caller, make, std::move(done));
}

}  // namespace bivouac
