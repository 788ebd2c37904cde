#include "server/club/clubs/privacy.hpp"

#include "server/club/clubs/tables.hpp"
#include "server/match/live/matches.hpp"

namespace bivouac {
namespace {

constexpr std::string_view privacy_job = "club privacy";
// They share a commit.
constexpr int games_changed_at_once = 32;

struct GamesToChange {
  bool is_private;
  std::vector<std::pair<MatchKey, std::string>> games;
};

Change with_privacy(const Position& position, bool is_private) {
  if (position.header->club().private_() == is_private) return std::nullopt;
  Transition transition = begin_transition(position);
  edit_header(transition).mutable_club()->set_private_(is_private);
  return transition;
}

// If the club changes its mind meanwhile, a game that this sets wrongly calls for the job again by its own event.
class PrivacyUpdate : public std::enable_shared_from_this<PrivacyUpdate> {
 public:
  PrivacyUpdate(const ClubContext& context, std::string club, Done<> done)
      : context_(context), club_(std::move(club)), done_(std::move(done)) {}

  void next_page() {
    const auto find = [club = club_, before = before_](ClubTables& tables) {
      MembershipTables& clubs = tables.clubs();
      return GamesToChange{clubs.is_private(club), clubs.games_out_of_step(club, before, games_changed_at_once)};
    };
    context_.store.transact<GamesToChange>(find, [self = shared_from_this()](const Result<GamesToChange>& page) {
      if (!page) return self->done_(failure(page));
      page->games.empty() ? self->done_(self->outcome_) : self->change(*page);
    });
  }

 private:
  void change(const GamesToChange& page) {
    before_ = page.games.back().first;
    in_hand_ = page.games.size();
    const auto make = [is_private = page.is_private](const Position& game) { return with_privacy(game, is_private); };
    for (const auto& game : page.games) {
      context_.matches.change(game.second, Person(), make,
                              [self = shared_from_this()](const Result<api::MatchInfo>& info) {
                                // One game that cannot be changed must not keep the rest in view.
                                if (!info) self->outcome_ = failure(info);
                                if (--self->in_hand_ == 0) self->next_page();
                              });
    }
  }

  const ClubContext& context_;
  std::string club_;
  Done<> done_;
  MatchKey before_ = above_every_key;
  std::size_t in_hand_ = 0;
  Result<> outcome_;
};

}  // namespace

void note_new_privacy(ClubTables& tables, const std::string& club, Millis now) {
  tables.jobs().schedule(privacy_job, club, now);
}

void handle_privacy_jobs(const ClubContext& context) {
  context.jobs.handle(privacy_job, [&context](const Job& job, Done<JobRunner::Again> done) {
    spread_privacy(context, job.subject, [done = std::move(done)](const Result<>& spread) {
      done(spread ? Result<JobRunner::Again>() : failure(spread));
    });
  });
}

void spread_privacy(const ClubContext& context, const std::string& club, Done<> done) {
  std::make_shared<PrivacyUpdate>(context, club, std::move(done))->next_page();
}

}  // namespace bivouac
