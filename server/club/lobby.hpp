#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "server/club/tables.hpp"
#include "server/match/live/matches.hpp"

namespace bivouac {

inline constexpr int matches_a_page = 24;
// The first page of a user's matches has every unfinished one, up to this many.
inline constexpr int max_unfinished_listed = 500;
// So that thousands of readers do not hold up the store's other work.
inline constexpr int own_lists_read_at_once = 50;

// Reads a request's `before`, which is the `next` of the page before. Without one, it is above every key.
Result<std::int64_t> page_mark(std::string_view before);

// The lists of matches, on request and to the sockets that watch them.
class Lobby {
 public:
  Lobby(ClubStore& store, ChangeHints& hints, Loop& loop, const Matches& matches);

  // `before` is the `next` of the page before, or empty.
  void live(const std::string& before, Done<api::MatchList> done);
  void mine(UserId user, const std::string& before, Done<api::MatchList> done);

  void watch(const std::shared_ptr<Outbox>& outbox, UserId user);
  void leave(const std::shared_ptr<Outbox>& outbox) { readers_.erase(outbox); }
  void changed(const Position& match);

 private:
  enum class Freshness : std::uint8_t { current, in_doubt, changed };

  struct Reader {
    UserId user;
    api::MatchList mine;
    Freshness freshness = Freshness::current;  // of `mine`
    bool ready = false;
    std::uint64_t last_sent = 0;  // a fingerprint: a viewer with no news gets no bytes
  };

  void list(std::function<api::MatchList(ClubTables&, MatchKey)> read, const std::string& before,
            Done<api::MatchList> done);
  void on_hint(const ChangeHint& hint);
  void refresh_soon();
  void refresh();
  std::vector<std::shared_ptr<Outbox>> take_readers_due();
  static void send(Outbox& outbox, Reader& reader, const api::MatchList& live);

  ClubStore& store_;
  Loop& loop_;
  const Matches& matches_;
  std::map<std::shared_ptr<Outbox>, Reader> readers_;
  std::set<UserId> changed_users_;
  bool live_changed_ = false;
  Timer refresh_timer_;
};

}  // namespace bivouac
