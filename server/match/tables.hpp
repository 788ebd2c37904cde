#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/match/loop.hpp"
#include "server/match/store.hpp"

namespace bivouac {

using UserId = std::int64_t;  // 0 is nobody
using MatchKey = std::int64_t;

struct SavedState {
  int format;
  std::string bytes;
};

struct StepRow {
  std::uint32_t number;
  std::string request;  // the seat and its request id; empty for a step that no seat asked for
  std::string step;     // a stored Step
};

// What lists and start-up search by.
struct Listing {
  std::string header;  // a stored Header
  bool ended;
  bool live;          // public and in play
  bool needs_server;  // a bot, a deadline or a clock must go on after a restart
  std::vector<UserId> users;
};

// One commit to one match. A part that is absent has not changed.
struct MatchWrite {
  std::uint32_t revision;  // one more than the revision that it expects
  std::string progress;    // a stored Progress
  std::optional<SavedState> state;
  std::optional<StepRow> step;
  std::optional<Listing> listing;
};

struct StoredMatch {
  MatchKey key;
  std::string header;
  std::string progress;
  SavedState state;
  std::string scenario_text;
  std::vector<std::string> requests;
  Millis uptime;  // the server's, as last stored
};

struct ChatRow {
  std::uint32_t number;
  std::string line;  // a Chat.Line without its id
};

// What a match asks of the database. A call throws if the database fails.
class MatchTables {
 public:
  virtual ~MatchTables() = default;

  // Does nothing if the id is taken.
  virtual void create(const std::string& id, const std::string& scenario_hash, const std::string& scenario_text,
                      const MatchWrite& first) = 0;
  virtual std::optional<StoredMatch> load(const std::string& id) = 0;
  // False, with nothing written, if the match is not at the revision that the write expects.
  virtual bool commit(MatchKey match, const MatchWrite& write) = 0;
  virtual std::vector<StepRow> steps(MatchKey match, std::uint32_t from_number) = 0;
  virtual std::vector<std::string> needing_server() = 0;
  virtual void set_uptime(Millis reading) = 0;

  virtual std::uint32_t add_chat(MatchKey match, const std::string& line) = 0;
  // The newest lines, oldest first.
  virtual std::vector<ChatRow> chat(MatchKey match, int most) = 0;
};

using MatchStore = Store<MatchTables>;

}  // namespace bivouac
