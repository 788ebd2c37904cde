#include "server/club/lobby.hpp"

#include <algorithm>
#include <charconv>

#include "server/base/secrets.hpp"
#include "server/club/clubs/tables.hpp"
#include "server/club/match_pages.hpp"
#include "server/match/model/access.hpp"
#include "server/match/reports/summary.hpp"

namespace bivouac {
namespace {

constexpr Millis lobby_pause{500};

// A user's page also holds matches that only name them, or that they arranged for a private club which they have since
// left.
void add_rows(api::MatchList& list, const MatchPage& page, const Person& reader) {
  for (const auto& [key, header, progress] : page.matches) {
    if (!may_watch(header, reader)) continue;
    api::MatchInfo row = summary_of(header, progress, reader);
    if (reader.id == 0 || std::ranges::count(users_of(header), reader.id) > 0 ||
        std::ranges::any_of(row.seats(), &api::SeatInfo::taken_from_you))
      *list.add_matches() = std::move(row);
  }
}

void add_page(api::MatchList& list, const MatchPage& page, const Person& reader) {
  if (page.next) list.set_next(std::to_string(*page.next));
  add_rows(list, page, reader);
}

}  // namespace

Result<std::int64_t> page_mark(std::string_view before) {
  std::int64_t mark = above_every_key;
  const auto [end, error] = std::from_chars(before.data(), before.data() + before.size(), mark);
  if (before.empty() || (error == std::errc() && end == before.data() + before.size())) return mark;
  return problem(Code::bad_request, R"("before" must be the "next" of the page before.)");
}

Lobby::Lobby(ClubStore& store, ChangeHints& hints, Loop& loop, const Matches& matches)
    : store_(store), loop_(loop), matches_(matches) {
  hints.listen([this](const ChangeHint& hint) { on_hint(hint); });
}

void Lobby::list(std::function<api::MatchList(ClubTables&, MatchKey)> read, const std::string& before,
                 Done<api::MatchList> done) {
  const auto below = page_mark(before);
  if (!below) return done(failure(below));
  store_.read<api::MatchList>(
      [read = std::move(read), below = *below](ClubTables& tables) { return read(tables, below); },
      [this, done = std::move(done)](Result<api::MatchList> list) {
        if (!list) return done(std::move(list));
        for (api::MatchInfo& row : *list->mutable_matches()) {
          if (const auto match = matches_.loaded(row.id())) row.set_watchers(match->presence().attendance().spectators);
        }
        done(std::move(list));
      });
}

void Lobby::live(const std::string& before, Done<api::MatchList> done) {
  const auto read = [](ClubTables& tables, MatchKey below) {
    api::MatchList list;
    add_page(list, live_matches(tables, matches_a_page, below), Person());
    return list;
  };
  list(read, before, std::move(done));
}

void Lobby::mine(UserId user, const std::string& before, Done<api::MatchList> done) {
  const auto read = [user](ClubTables& tables, MatchKey below) {
    const Person reader{.id = user, .clubs = tables.clubs().standings(user)};
    api::MatchList list;
    if (below == above_every_key) add_rows(list, matches_of_user(tables, user, false, max_unfinished_listed), reader);
    add_page(list, matches_of_user(tables, user, true, matches_a_page, below), reader);
    return list;
  };
  list(read, before, std::move(done));
}

void Lobby::watch(const std::shared_ptr<Outbox>& outbox, UserId user) {
  readers_.insert_or_assign(outbox, Reader{user});
  mine(user, "", [this, outbox](const Result<api::MatchList>& own) {
    live("", [this, outbox, own](const Result<api::MatchList>& all) {
      const auto reader = readers_.find(outbox);
      if (reader == readers_.end()) return;
      if (!own || !all) return outbox->send(Frame::refused(own ? all.error() : own.error()));
      reader->second.mine = *own;
      reader->second.ready = true;
      send(*outbox, reader->second, *all);
    });
  });
}

void Lobby::changed(const Position& match) {
  if (readers_.empty()) return;
  for (const UserId user : users_named_in(*match.header)) changed_users_.insert(user);
  live_changed_ = true;
  refresh_soon();
}

void Lobby::on_hint(const ChangeHint& hint) {
  if (readers_.empty()) return;
  if (hint.kind == ChangeHint::Kind::anything) {
    for (auto& [outbox, reader] : readers_) reader.freshness = std::max(reader.freshness, Freshness::in_doubt);
  } else if (hint.kind == ChangeHint::Kind::lobby || hint.kind == ChangeHint::Kind::rights) {
    changed_users_.insert(std::strtoll(hint.subject.c_str(), nullptr, 10));
  } else {
    return;
  }
  live_changed_ = live_changed_ || hint.kind != ChangeHint::Kind::rights;
  refresh_soon();
}

void Lobby::refresh_soon() {
  if (!refresh_timer_) refresh_timer_ = loop_.after(lobby_pause, [this] { refresh(); });
}

// Those whose lists are known to have changed come first. Any that must wait bring on another refresh.
std::vector<std::shared_ptr<Outbox>> Lobby::take_readers_due() {
  for (auto& [outbox, reader] : readers_) {
    if (changed_users_.contains(reader.user)) reader.freshness = Freshness::changed;
  }
  changed_users_.clear();
  std::vector<std::shared_ptr<Outbox>> due;
  for (const Freshness freshness : {Freshness::changed, Freshness::in_doubt}) {
    for (auto& [outbox, reader] : readers_) {
      if (reader.freshness != freshness || reader.user == 0) continue;
      if (std::ssize(due) == own_lists_read_at_once) {
        refresh_soon();
        return due;
      }
      reader.freshness = Freshness::current;
      due.push_back(outbox);
    }
  }
  return due;
}

// The store answers in the order asked, so the users' own lists are in before the live one.
void Lobby::refresh() {
  refresh_timer_.reset();
  const auto due = take_readers_due();
  if (due.empty() && !live_changed_) return;
  for (const auto& outbox : due) {
    mine(readers_.at(outbox).user, "", [this, outbox](const Result<api::MatchList>& own) {
      if (const auto found = readers_.find(outbox); own && found != readers_.end()) found->second.mine = *own;
    });
  }
  live("", [this, due, for_all = std::exchange(live_changed_, false)](const Result<api::MatchList>& all) {
    for (auto& [outbox, reader] : readers_) {
      if (all && reader.ready && (for_all || std::ranges::count(due, outbox) > 0)) send(*outbox, reader, *all);
    }
  });
}

void Lobby::send(Outbox& outbox, Reader& reader, const api::MatchList& live) {
  api::ServerFrame lists;
  *lists.mutable_lobby()->mutable_live() = live;
  *lists.mutable_lobby()->mutable_mine() = reader.mine;
  const Frame frame(lists);
  const std::uint64_t print = fingerprint(frame.binary());
  if (std::exchange(reader.last_sent, print) != print) outbox.send(frame);
}

}  // namespace bivouac
