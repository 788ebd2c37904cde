// Who is to hear of a change. Whether it is still true for each of them is judged when their notice is sent.
#include "server/club/tournaments/news.hpp"

#include "server/club/clubs/tables.hpp"
#include "server/club/tournaments/news_wording.hpp"

namespace bivouac::tournament {
namespace {

class NewsQueuer {
 public:
  using Kind = TournamentItem::Kind;

  NewsQueuer(ClubTables& tables, const LoadedTournament& loaded, Millis now)
      : tables_(tables), before_(loaded.stored), after_(loaded.tournament), now_(now) {}

  void tell_all() {
    if (before_.id().empty()) tell_club(Kind::entries_open, 0);
    for (int index = 0; !is_over(after_) && index < rounds_started(after_); ++index) tell_of_round(index);
    if (has_begun(before_)) tell_those_withdrawn();
    if (before_.stage() == after_.stage()) return;
    if (after_.stage() == api::TOURNAMENT_STAGE_FINISHED) tell_final_places();
    if (after_.stage() == api::TOURNAMENT_STAGE_CALLED_OFF) tell_calling_off();
  }

 private:
  void tell_of_round(int index) {
    const Round& round = after_.rounds(index);
    const int number = index + 1;
    if (index >= rounds_started(before_)) {
      tell_club(Kind::round_started, number);
      return tell_players(Kind::round_started, number);
    }
    const Round& was = before_.rounds(index);
    if (decided(round)) {
      if (decided(was)) return;
      tell_club(Kind::round_over, number);
      return tell_organisers(Kind::round_waits, number + 1);
    }
    if (round.deadline() != was.deadline()) {
      tell_players(Kind::new_deadline, number);
    } else if (round.reminded() && !was.reminded()) {
      tell_players(Kind::empty_seat, number);
    }
    if (count_unruled(round) > count_unruled(was)) tell_organisers(Kind::ruling_needed, number);
  }

  void tell_those_withdrawn() {
    for (const Entrant entrant : remaining(before_)) {
      if (entrant_at(after_, entrant).withdrawn()) tell(user_of(after_, entrant), Kind::withdrawn, 0);
    }
  }

  void tell_final_places() {
    for (const auto& [reader, words] : final_places(tables_, after_)) {
      reader == 0 ? queue_club_news(tables_, after_.club(), words, now_)
                  : queue_person_news(tables_, reader, words, now_);
    }
  }

  void tell_calling_off() {
    const Announcement words = word_of_calling_off(after_);
    queue_club_news(tables_, after_.club(), words, now_);
    for (const Entrant entrant : remaining(after_)) queue_person_news(tables_, user_of(after_, entrant), words, now_);
  }

  void tell(UserId user, Kind kind, int round) { queue_person_item(tables_, user, {after_.id(), kind, round}, now_); }
  void tell_club(Kind kind, int round) { queue_club_item(tables_, after_.club(), {after_.id(), kind, round}, now_); }
  void tell_players(Kind kind, int round) {
    for (const Entrant entrant : remaining(after_)) tell(user_of(after_, entrant), kind, round);
  }
  void tell_organisers(Kind kind, int round) {
    for (const Membership& member : tables_.clubs().members(after_.club())) {
      if (member.is_at_least(Role::umpire)) tell(member.user, kind, round);
    }
  }

  ClubTables& tables_;
  const Tournament& before_;
  const Tournament& after_;
  Millis now_;
};

}  // namespace

void queue_tournament_news(ClubTables& tables, const LoadedTournament& loaded, Millis now) {
  NewsQueuer(tables, loaded, now).tell_all();
}

}  // namespace bivouac::tournament
