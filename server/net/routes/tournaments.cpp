#include <charconv>

#include "server/club/tournaments/csv.hpp"
#include "server/club/tournaments/tournaments.hpp"
#include "server/net/routes/routes.hpp"

namespace bivouac {
namespace {

constexpr Rate tournaments_of_user{"new tournaments", 10, std::chrono::minutes(30)};
constexpr Rate tournament_acts_of_user{"changes to tournaments", 200, std::chrono::seconds(5)};

// Counts against the caller's allowance.
Handler tournament_act(Handler handle) {
  return [handle = std::move(handle)](Call& call) {
    if (!call.failed(call.context.limiter.spend(tournament_acts_of_user, call.caller.id))) handle(call);
  };
}

// 0, which no round is, unless the path holds a number.
int round_in_path(const Call& call) {
  const std::string& text = call.arguments[1];
  int round = 0;
  return std::from_chars(text.data(), text.data() + text.size(), round).ptr == text.data() + text.size() ? round : 0;
}

void list_tournaments(Call& call) {
  call.context.tournaments.list(call.caller, call.arguments[0], call.parameter("before"),
                                call.reply<api::TournamentList>());
}

void create_tournament(Call& call, const api::TournamentSettings& body) {
  if (call.failed(call.context.limiter.spend(tournaments_of_user, call.caller.id))) return;
  call.context.refresh_scenarios();
  call.context.tournaments.create(call.caller, call.arguments[0], body, call.reply<api::Tournament>());
}

void show_tournament(Call& call) {
  call.context.tournaments.show(call.caller, call.arguments[0], call.reply<api::Tournament>());
}

Handler tournament_sheet(const char* name, std::string (*write)(const api::Tournament&)) {
  return [name, write](Call& call) {
    const auto send = [held = call.shared_from_this(), name, write](const Result<api::Tournament>& shown) {
      if (held->failed(shown)) return;
      const Headers headers{
          {"Content-Type", "text/csv; charset=utf-8"},
          {"Content-Disposition", tournament::attachment_named(shown->settings().name() + " " + name)}};
      held->answer(HttpResponse{200, headers, write(*shown)});
    };
    call.context.tournaments.show(call.caller, call.arguments[0], send);
  };
}

void change_tournament(Call& call, const api::TournamentSettings& body) {
  call.context.tournaments.change_settings(call.caller, call.arguments[0], body, call.reply<api::Tournament>());
}

void cancel_tournament(Call& call) {
  call.context.tournaments.call_off(call.caller, call.arguments[0], call.reply<api::Tournament>());
}

void finish_tournament(Call& call) {
  call.context.tournaments.finish(call.caller, call.arguments[0], call.reply<api::Tournament>());
}

void enter_tournament(Call& call, const api::EntryRequest& body) {
  call.context.tournaments.enter(call.caller, call.arguments[0], body.name(), call.reply<api::Tournament>());
}

void leave_tournament(Call& call, const api::EntryRequest& body) {
  call.context.tournaments.withdraw(call.caller, call.arguments[0], body.name(), call.reply<api::Tournament>());
}

void time_round(Call& call, const api::RoundTimes& body) {
  call.context.tournaments.set_times(call.caller, call.arguments[0], round_in_path(call), body,
                                     call.reply<api::Tournament>());
}

void pair_round(Call& call, const api::OwnPairings& body) {
  call.context.tournaments.set_pairings(call.caller, call.arguments[0], round_in_path(call), body,
                                        call.reply<api::Tournament>());
}

void begin_round(Call& call) {
  call.context.tournaments.start_round(call.caller, call.arguments[0], round_in_path(call),
                                       call.reply<api::Tournament>());
}

void rule_on_game(Call& call, const api::GameRuling& body) {
  call.context.tournaments.rule(call.caller, call.arguments[0], body, call.reply<api::Tournament>());
}

}  // namespace

Routes tournament_routes() {
  return {
      {"GET", "/clubs/{id}/tournaments", Access::anyone, list_tournaments},
      {"POST", "/clubs/{id}/tournaments", Access::signed_in, with_body(create_tournament)},
      {"GET", "/tournaments/{id}", Access::anyone, show_tournament},
      {"GET", "/tournaments/{id}/standings.csv", Access::anyone,
       tournament_sheet("standings.csv", tournament::standings_csv)},
      {"GET", "/tournaments/{id}/games.csv", Access::anyone, tournament_sheet("games.csv", tournament::games_csv)},
      {"POST", "/tournaments/{id}", Access::signed_in, tournament_act(with_body(change_tournament))},
      {"DELETE", "/tournaments/{id}", Access::signed_in, tournament_act(cancel_tournament)},
      {"POST", "/tournaments/{id}/finish", Access::signed_in, tournament_act(finish_tournament)},
      {"POST", "/tournaments/{id}/entries", Access::signed_in, tournament_act(with_body(enter_tournament))},
      {"POST", "/tournaments/{id}/withdrawals", Access::signed_in, tournament_act(with_body(leave_tournament))},
      {"POST", "/tournaments/{id}/rounds/{number}", Access::signed_in, tournament_act(with_body(time_round))},
      {"POST", "/tournaments/{id}/rounds/{number}/pairings", Access::signed_in, tournament_act(with_body(pair_round))},
      {"POST", "/tournaments/{id}/rounds/{number}/start", Access::signed_in, tournament_act(begin_round)},
      {"POST", "/tournaments/{id}/rulings", Access::signed_in, tournament_act(with_body(rule_on_game))},
  };
}

}  // namespace bivouac
