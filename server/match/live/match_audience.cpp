// Joining and leaving a match, and catching up.
#include <algorithm>

#include "server/match/live/match.hpp"

namespace bivouac {
namespace {

// One viewer's encoded updates with a seq above `after` and up to `last`.
std::vector<std::string> updates_between(const std::vector<StepRow>& rows, Viewer viewer, std::uint32_t after,
                                         std::uint32_t last) {
  std::vector<std::string> updates;
  for (const StepRow& row : rows) {
    const saved::Step step = read_step(row);
    for (const saved::Step::Told& told : step.told()) {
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

std::vector<std::string> updates_on_joining(const Position& position, const std::vector<StepRow>& rows,
                                            const Place& place, std::optional<std::uint32_t> after) {
  const Viewer viewer = place.viewer;
  const std::uint32_t last = released_to(position, place);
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

void Match::join(std::shared_ptr<Watcher> watcher, const api::ClientFrame::Join& request, Done<> done) {
  using Past = std::pair<std::vector<StepRow>, api::Chat>;
  const auto after = request.has_after() ? std::optional(request.after()) : std::nullopt;
  const auto run = [this, watcher = std::move(watcher), after, request] {
    if (check_copy_first()) return;
    const auto place = place_for(position_, watcher->person, request);
    if (!place) return finish(failure(place));
    static_cast<Place&>(*watcher) = *place;
    const Viewer viewer = place->viewer;
    // A step gives a viewer at most one update, so the update after seq N is in step N or a later one.
    std::optional<std::uint32_t> from_step;
    if (after && *after < position_.seq(viewer)) from_step = after;
    if (released_to(position_, *place) < position_.seq(viewer)) from_step = 0;
    const auto read_past = [key = key_, from_step](MatchTables& tables) {
      return Past{from_step ? tables.steps(key, *from_step) : std::vector<StepRow>(), chat_after(tables, key, {})};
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
  const auto updates = updates_on_joining(position_, rows, *watcher, after);
  Outbox& outbox = *watcher->outbox;
  outbox.send(info_frame(position_, watcher->person.id));
  for (const std::string& update : updates) outbox.send(Frame::of_update(update));
  watcher->seq = released_to(position_, *watcher);
  api::ServerFrame joined;
  joined.mutable_joined()->set_seq(watcher->seq);
  outbox.send(Frame(joined));

  pass_on(chat);
  audience_.add(watcher);
  outbox.send(presence_frame(true));
  audience_changed(watcher.get());
  send_readable_chat(position_, *watcher, chat);
}

void Match::leave(const Watcher& watcher) {
  if (audience_.remove(watcher)) audience_changed();
}

void Match::review_audience() {
  if (audience_.review(position_)) audience_changed();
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

}  // namespace bivouac
