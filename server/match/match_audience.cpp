// Joining and leaving a match, catching up, presence and chat.
#include <algorithm>

#include "server/match/clocks.hpp"
#include "server/match/match.hpp"
#include "server/match/user_text.hpp"

namespace bivouac {
namespace {

// In a larger audience, comings and goings are announced together, or each would cost a frame to everyone.
constexpr std::size_t small_audience = 32;
constexpr Millis presence_pause{3000};

api::Chat recent_chat(MatchTables& tables, MatchKey match) {
  api::Chat chat;
  for (const ChatRow& row : tables.chat(match, chat_lines_on_joining)) {
    api::Chat::Line line;
    if (!line.ParseFromString(row.line)) continue;
    line.set_id(row.number);
    *chat.add_lines() = std::move(line);
  }
  return chat;
}

// One viewer's encoded updates with a seq above `after` and up to `last`.
std::vector<std::string> updates_between(const std::vector<StepRow>& rows, Viewer viewer, std::uint32_t after,
                                         std::uint32_t last) {
  std::vector<std::string> updates;
  for (const StepRow& row : rows) {
    const kept::Step step = read_step(row);
    for (const kept::Step::Told& told : step.told()) {
      if (std::cmp_equal(told.viewer(), index_of(viewer)) && told.seq() > after && told.seq() <= last) {
        updates.push_back(encoded_update(step, told));
      }
    }
  }
  ensure(updates.size() == last - after, "the journal holds every update");
  return updates;
}

// The whole view as it stood at an earlier seq, for a late broadcast.
api::Update past_update(const Position& position, const std::vector<StepRow>& rows, Viewer viewer, std::uint32_t seq) {
  api::View view;
  api::Update update;
  for (const std::string& encoded : updates_between(rows, viewer, 0, seq)) {
    ensure(update.ParseFromString(encoded), "a stored update can be read");
    if (update.has_view()) view = update.view();
    if (update.has_changes()) position.open_rules().apply_changes(view, update.changes());
  }
  update.clear_changes();
  update.clear_events();
  *update.mutable_view() = std::move(view);
  return update;
}

std::vector<std::string> updates_on_joining(const Position& position, const std::vector<StepRow>& rows, Viewer viewer,
                                            std::optional<std::uint32_t> after) {
  const std::uint32_t last = position.released(viewer);
  if (after && *after <= last) {
    auto missed = updates_between(rows, viewer, *after, last);
    std::size_t bytes = 0;
    for (const std::string& update : missed) bytes += update.size();
    if (bytes <= max_catch_up_bytes) return missed;
  }
  const bool late = last < position.seq(viewer);
  return {(late ? past_update(position, rows, viewer, last) : position.whole_update(viewer)).SerializeAsString()};
}

}  // namespace

void Match::join(std::shared_ptr<Watcher> watcher, std::optional<std::uint32_t> after, Done<> done) {
  using Past = std::pair<std::vector<StepRow>, api::Chat>;
  const auto run = [this, watcher = std::move(watcher), after] {
    const Viewer viewer = watcher->viewer;
    // A step gives a viewer at most one update, so the update after seq N is in step N or a later one.
    std::optional<std::uint32_t> from_step;
    if (after && *after < position_.seq(viewer)) from_step = after;
    if (position_.released(viewer) < position_.seq(viewer)) from_step = 0;
    const auto read_past = [key = key_, from_step](MatchTables& tables) {
      return Past{from_step ? tables.steps(key, *from_step) : std::vector<StepRow>(), recent_chat(tables, key)};
    };
    read<Past>(read_past, [this, watcher, after](const Past& past) {
      admit(watcher, after, past.first, past.second);
      finish({});
    });
  };
  enqueue(run, std::move(done));
}

void Match::admit(const std::shared_ptr<Watcher>& watcher, std::optional<std::uint32_t> after,
                  const std::vector<StepRow>& rows, const api::Chat& chat) {
  const auto updates = updates_on_joining(position_, rows, watcher->viewer, after);
  Outbox& outbox = *watcher->outbox;
  outbox.send(info_frame(position_, watcher->person.id));
  for (const std::string& update : updates) outbox.send(Frame::of_update(update));
  watcher->seq = position_.released(watcher->viewer);
  api::ServerFrame joined;
  joined.mutable_joined()->set_seq(watcher->seq);
  outbox.send(Frame(joined));

  audience_.add(watcher);
  if (audience_.size() > small_audience) outbox.send(presence_frame());
  audience_changed();
  send_readable_chat(position_, *watcher, chat);
}

void Match::leave(const Watcher& watcher) {
  if (audience_.remove(watcher)) audience_changed();
}

void Match::audience_changed() {
  if (venue_.on_listing_change) venue_.on_listing_change(position_);
  if (audience_.size() <= small_audience) return audience_.send_all(presence_frame());
  if (presence_timer_) return;
  presence_timer_ = venue_.loop.after(presence_pause, [this] {
    presence_timer_.reset();
    audience_.send_all(presence_frame());
  });
}

Frame Match::presence_frame() const {
  api::ServerFrame frame;
  api::Presence& presence = *frame.mutable_presence() = audience_.presence(position_);
  presence.set_now(venue_.loop.now().count());
  presence.set_question_deadline(question_deadline_.count());
  for (const Side side : both_sides) {
    if (!position_.header->has_clock()) break;
    api::Presence::Clock& clock = *presence.add_clocks();
    clock.set_side(position_.battle->side_id(side));
    clock.set_remaining_ms(time_left(position_, side, venue_.uptime.now()).count());
    clock.set_running(clock_runs(position_, side));
  }
  return Frame(frame);
}

void Match::send_what_was_missed(std::function<void()> then) {
  const auto behind = audience_.furthest_behind(position_);
  if (!behind) return then();
  read<std::vector<StepRow>>([key = key_, from = *behind](MatchTables& tables) { return tables.steps(key, from); },
                             [this, then = std::move(then)](const std::vector<StepRow>& rows) {
                               for (const StepRow& row : rows) audience_.publish(position_, read_step(row));
                               then();
                             });
}

void Match::say(const Watcher& speaker, const std::string& text, Done<> done) {
  if (speaker.person.id == 0) return done(problem(Code::unauthorized, "Chat needs a name: join with a token."));
  auto checked = checked_line(text, "A line of chat", max_chat_characters);
  if (!checked) return done(failure(checked));
  api::Chat::Line line;
  line.set_name(speaker.person.name);
  line.set_text(*std::move(checked));
  line.set_at(venue_.loop.now().count());
  if (speaker.seat) line.set_side(position_.battle->side_id(position_.seat(*speaker.seat).side));

  const auto run = [this, line] {
    const auto add = [key = key_, bytes = line.SerializeAsString()](MatchTables& tables) {
      return tables.add_chat(key, bytes);
    };
    read<std::uint32_t>(add, [this, line](std::uint32_t number) {
      api::Chat chat;
      (*chat.add_lines() = line).set_id(number);
      audience_.send_chat(position_, chat);
      finish({});
    });
  };
  enqueue(run, std::move(done));
}

// The players may now read what the spectators said.
void Match::reveal_chat() {
  const auto run = [this] {
    read<api::Chat>([key = key_](MatchTables& tables) { return recent_chat(tables, key); },
                    [this](const api::Chat& chat) {
                      const auto by_spectator = [](const auto& line) { return line.side().empty(); };
                      if (std::ranges::any_of(chat.lines(), by_spectator)) audience_.send_chat(position_, chat);
                      finish({});
                    });
  };
  enqueue(run, [](const Result<>&) {});
}

}  // namespace bivouac
