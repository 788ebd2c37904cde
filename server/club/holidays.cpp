#include "server/club/holidays.hpp"

#include <algorithm>

#include "server/club/match_pages.hpp"
#include "server/match/live/acts.hpp"
#include "server/match/time/holidays.hpp"

namespace bivouac {
namespace {

constexpr int max_matches_of_a_holiday = 1000;

void add_to_report(api::HolidayReport& report, const MatchOutline& outline, UserId user) {
  const auto& [key, header, progress] = outline;
  const auto seat = std::ranges::find(header.seats(), user, &saved::Seat::user);
  if (progress.stage() != api::STAGE_PLAYING || holiday_allowance(header) == Millis{} || seat == header.seats().end())
    return;
  api::HolidayReport::Match& match = *report.add_matches();
  match.set_id(header.id());
  match.set_title(header.title());
  *match.mutable_holiday() = holiday_of(header, static_cast<Side>(seat->side()));
}

// The report, which is given when the last match has answered.
struct PendingReport {
  api::HolidayReport report;
  int waiting;
  Done<api::HolidayReport> done;
  std::optional<Problem> doubt;

  void add_answer(int index, const Result<api::MatchInfo>& info) {
    api::HolidayReport::Match& match = *report.mutable_matches(index);
    if (info) {
      const auto& holidays = info->conduct().holidays();
      const auto own = std::ranges::find(holidays, match.holiday().side(), &api::Conduct::Holiday::side);
      if (own != holidays.end()) *match.mutable_holiday() = *own;
    } else {
      match.set_refusal(info.error().message);
      if (info.error().code == Code::unavailable) doubt = info.error();
    }
    if (--waiting > 0) return;
    doubt ? done(std::unexpected(*doubt)) : done(report);
  }
};

void act_in_each_match(ClubStore& store, Matches& matches, const Person& player, MatchAct act,
                       Done<api::HolidayReport> done) {
  report_holidays(
      store, player.id,
      [&matches, player, act = std::move(act), done = std::move(done)](const Result<api::HolidayReport>& report) {
        if (!report || report->matches().empty()) return done(report);
        const auto pending = std::make_shared<PendingReport>(PendingReport{*report, report->matches_size(), done});
        for (int index = 0; index < report->matches_size(); ++index) {
          perform_act(matches, report->matches(index).id(), player, act,
                      [pending, index](const Result<api::MatchInfo>& info) { pending->add_answer(index, info); });
        }
      });
}

}  // namespace

void report_holidays(ClubStore& store, UserId player, Done<api::HolidayReport> done) {
  const auto read = [player](ClubTables& tables) {
    api::HolidayReport report;
    const MatchPage page = matches_of_user(tables, player, false, max_matches_of_a_holiday);
    for (const MatchOutline& match : page.matches) add_to_report(report, match, player);
    return report;
  };
  store.read<api::HolidayReport>(read, std::move(done));
}

void begin_holidays(ClubStore& store, Matches& matches, const Person& player, const api::HolidayRequest& request,
                    Done<api::HolidayReport> done) {
  const auto begin = [request](const Position& position, const Person& caller, Moment moment) {
    return go_on_holiday(position, caller, request, moment);
  };
  act_in_each_match(store, matches, player, begin, std::move(done));
}

void end_holidays(ClubStore& store, Matches& matches, const Person& player, Done<api::HolidayReport> done) {
  act_in_each_match(store, matches, player, come_back, std::move(done));
}

}  // namespace bivouac
