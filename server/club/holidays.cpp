#include "server/club/holidays.hpp"

#include <algorithm>
#include <map>

#include "server/club/match_events.hpp"
#include "server/club/match_pages.hpp"
#include "server/match/live/acts.hpp"
#include "server/match/time/holidays.hpp"

namespace bivouac {
namespace {

constexpr int max_matches_of_a_holiday = 1000;
// Its subject is the player's id.
constexpr std::string_view holiday_job = "holiday";

api::HolidayReport::Match holiday_row(const Position& match, Side side) {
  const saved::Header& header = *match.header;
  api::HolidayReport::Match row;
  row.set_id(header.id());
  row.set_title(header.title());
  *row.mutable_holiday() = holiday_of(header, side);
  for (const SeatIndex seat : seats_of(header, enemy_of(side))) {
    const std::string& name = header.seats(seat).name();
    if (!name.empty() && std::ranges::count(row.opponents(), name) == 0) row.add_opponents(name);
  }
  row.set_created_at(header.created_at());
  row.set_own_clock_runs(clock_runs(match, side));
  row.set_other_clock_runs(clock_runs(match, enemy_of(side)));
  return row;
}

api::HolidayReport holidays_of(ClubTables& tables, UserId player, Millis now) {
  api::HolidayReport report;
  if (const Millis end = tables.matches().holiday_end(player); end > now) report.set_until(end.count());
  const MatchPage page = matches_of_user(tables, player, false, max_matches_of_a_holiday);
  for (const auto& [key, header, progress] : page.matches) {
    const auto seat = std::ranges::find(header.seats(), player, &saved::Seat::user);
    if (!header.has_clock() || seat == header.seats().end()) continue;
    const Position outline{.header = std::make_shared<const saved::Header>(header), .progress = progress};
    auto* rows = outline.playing() ? report.mutable_matches() : report.mutable_waiting();
    if (holiday_allowance(header) == Millis{}) rows = report.mutable_without_holidays();
    *rows->Add() = holiday_row(outline, static_cast<Side>(seat->side()));
  }
  return report;
}

// By the match's id.
using HolidayRefusals = std::map<std::string, std::string>;

// What is known until the last match has answered.
struct PendingHolidays {
  int waiting;
  Done<HolidayRefusals> done;
  HolidayRefusals refusals;
  std::optional<Problem> doubt;

  void add_answer(const std::string& match, const Result<api::MatchInfo>& info) {
    if (!info) refusals[match] = info.error().message;
    if (!info && info.error().code == Code::unavailable) doubt = info.error();
    if (--waiting > 0) return;
    doubt ? done(std::unexpected(*doubt)) : done(refusals);
  }
};

void act_in_each_match(Matches& matches, const api::HolidayReport& report, const Person& player, const MatchAct& act,
                       Done<HolidayRefusals> done) {
  if (report.matches().empty()) return done(HolidayRefusals());
  const auto pending = std::make_shared<PendingHolidays>(PendingHolidays{report.matches_size(), std::move(done)});
  for (const api::HolidayReport::Match& match : report.matches()) {
    perform_act(matches, match.id(), player, act,
                [pending, id = match.id()](const Result<api::MatchInfo>& info) { pending->add_answer(id, info); });
  }
}

// The end is stored first, so that a match which starts meanwhile is not missed.
void change_holiday(ClubStore& store, Matches& matches, const Person& player, Millis end, MatchAct act,
                    Done<api::HolidayReport> done) {
  const auto report_back = [&store, &matches, user = player.id, done](const Result<HolidayRefusals>& refusals) {
    if (!refusals) return done(failure(refusals));
    report_holidays(store, matches, user, [refusals = *refusals, done](Result<api::HolidayReport> report) {
      if (!report) return done(std::move(report));
      for (api::HolidayReport::Match& match : *report->mutable_matches()) {
        if (const auto found = refusals.find(match.id()); found != refusals.end()) match.set_refusal(found->second);
      }
      done(std::move(report));
    });
  };
  const auto store_end = [user = player.id, end, now = matches.moment().now](ClubTables& tables) {
    tables.matches().set_holiday_end(user, end);
    return holidays_of(tables, user, now);
  };
  store.transact<api::HolidayReport>(
      store_end, [&matches, player, act = std::move(act), report_back](const Result<api::HolidayReport>& report) {
        report ? act_in_each_match(matches, *report, player, act, report_back) : report_back(failure(report));
      });
}

void join_new_matches(Matches& matches, const api::HolidayReport& report, UserId player, Done<JobRunner::Again> done) {
  const auto join = [end = Millis(report.until())](const Position& position, const Person& caller, Moment moment) {
    return join_holiday(position, caller.id, end, moment);
  };
  act_in_each_match(matches, report, {.id = player}, join,
                    [done = std::move(done)](const Result<HolidayRefusals>& met) {
                      done(met ? Result<JobRunner::Again>() : failure(met));
                    });
}

}  // namespace

void report_holidays(ClubStore& store, const Matches& matches, UserId player, Done<api::HolidayReport> done) {
  store.query<api::HolidayReport>(
      [player, now = matches.moment().now](ClubTables& tables) { return holidays_of(tables, player, now); },
      std::move(done));
}

void begin_holidays(ClubStore& store, Matches& matches, const Person& player, const api::HolidayRequest& request,
                    Done<api::HolidayReport> done) {
  const auto begin = [request](const Position& position, const Person& caller, Moment moment) {
    return go_on_holiday(position, caller, request, moment);
  };
  const Millis length = std::chrono::seconds(std::min(request.seconds(), max_clock_seconds));
  change_holiday(store, matches, player, matches.moment().now + length, begin, std::move(done));
}

void end_holidays(ClubStore& store, Matches& matches, const Person& player, Done<api::HolidayReport> done) {
  change_holiday(store, matches, player, Millis{}, come_back, std::move(done));
}

void follow_holidays(ClubTables& tables, const MatchEvent& event) {
  const saved::Header& header = *event.after.header;
  const bool starts = event.after.playing() && !(event.before && event.before->playing());
  if (!starts || holiday_allowance(header) == Millis{}) return;
  for (const UserId user : users_of(header)) {
    if (tables.matches().holiday_end(user) > event.moment.now)
      tables.jobs().schedule(holiday_job, std::to_string(user), event.moment.now);
  }
}

HolidayJob::HolidayJob(const ClubContext& context) {
  context.jobs.handle(
      holiday_job, [&store = context.store, &matches = context.matches](const Job& job, Done<JobRunner::Again> done) {
        const UserId player = std::stoll(job.subject);
        report_holidays(store, matches, player,
                        [&matches, player, done = std::move(done)](const Result<api::HolidayReport>& report) {
                          report ? join_new_matches(matches, *report, player, done) : done(failure(report));
                        });
      });
}

}  // namespace bivouac
