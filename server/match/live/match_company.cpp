// A match's chat, and who is connected to it, here and on other servers.
#include <algorithm>

#include "server/match/live/commit.hpp"
#include "server/match/live/match.hpp"

namespace bivouac {
namespace {

constexpr Millis presence_pause{3000};

}  // namespace

Attendance Match::attendance() const {
  const Attendance here = audience_.attendance();
  return {here.seats | elsewhere_.seats, here.spectators + elsewhere_.spectators};
}

void Match::players_present(Done<std::vector<UserId>> done) {
  context_.store.transact<Attendance>(
      [key = key_, server = context_.server, now = context_.loop.now()](MatchTables& tables) {
        return tables.attendance_elsewhere(key, server, now);
      },
      [self = shared_from_this(), done = std::move(done)](const Result<Attendance>& others) {
        if (!others) return done(failure(others));
        done(users_in(*self->position_.header, others->seats | self->audience_.attendance().seats));
      });
}

Frame Match::presence_frame(bool with_clocks) const {
  api::ServerFrame frame;
  api::Presence& presence = *frame.mutable_presence();
  const Attendance all = attendance();
  for (SeatIndex index = 0; index < position_.header->seats_size(); ++index) {
    const saved::Seat& seat = position_.header->seats(index);
    if (!seat.bot().empty() || (all.seats >> index & 1) != 0) presence.add_connected(seat.id());
  }
  presence.set_watchers(all.spectators);
  describe_time(presence, position_, context_.moment(), with_clocks);
  return Frame(frame);
}

void Match::audience_changed(const Watcher* newcomer) {
  announce_presence(newcomer);
  if (context_.store.shared()) hear_of_company();
}

void Match::announce_presence(const Watcher* newcomer) {
  if (context_.on_listing_change) context_.on_listing_change(position_);
  if (audience_.size() <= small_audience) return audience_.send_all(presence_frame(false), newcomer);
  if (presence_timer_) return;
  presence_timer_ = context_.loop.after(presence_pause, [this] {
    presence_timer_.reset();
    audience_.send_all(presence_frame(false));
  });
}

// Says who is here, and reads who is elsewhere and what has been said.
void Match::hear_of_company() {
  if (company_heard_ || (audience_.size() == 0 && tasks_.empty() && told_others_ == Attendance())) return;
  company_heard_ = true;
  using Company = std::pair<Attendance, api::Chat>;
  const auto run = [this] {
    company_heard_ = false;
    const Attendance here = audience_.attendance();
    const auto exchange = [key = key_, id = position_.header->id(), server = context_.server, now = context_.loop.now(),
                           here, changed = here != told_others_, marks = chat_marks_](MatchTables& tables) {
      tables.set_attendance(key, server, here, now + attendance_lease);
      if (changed) tables.notify({ChangeHint::Kind::audience, id});
      return Company{tables.attendance_elsewhere(key, server, now), chat_after(tables, key, marks)};
    };
    read<Company>(exchange, [this, here](const Company& company) {
      told_others_ = here;
      if (std::exchange(elsewhere_, company.first) != company.first) announce_presence();
      pass_on(company.second);
      finish({});
    });
  };
  enqueue(run, [this](const Result<>& result) { company_heard_ = company_heard_ && result; });
}

void Match::say(std::shared_ptr<const Watcher> speaker, const api::ClientFrame::Say& said, Done<> done) {
  const auto run = [this, speaker = std::move(speaker), said] {
    if (check_copy_first()) return;
    const auto line = new_chat_line(position_, *speaker, said, context_.loop.now());
    if (!line) return finish(failure(line));
    const auto add = [key = key_, id = position_.header->id(), words = *line,
                      marks = chat_marks_](MatchTables& tables) {
      tables.add_chat(key, words.range_start, words.range_start + chat_range, words.speaker, words.line);
      tables.notify({ChangeHint::Kind::audience, id});
      return chat_after(tables, key, marks);
    };
    read<api::Chat>(add, [this](const api::Chat& chat) {
      pass_on(chat);
      finish({});
    });
  };
  enqueue(run, std::move(done));
}

void Match::pass_on(const api::Chat& chat) {
  const api::Chat fresh = take_new_lines(chat, chat_marks_);
  if (fresh.lines_size() > 0) audience_.send_chat(position_, fresh);
}

// The players may now read what the spectators said.
void Match::reveal_chat() {
  const auto run = [this] {
    read<api::Chat>([key = key_](MatchTables& tables) { return chat_after(tables, key, {}); },
                    [this](const api::Chat& chat) {
                      const auto by_spectator = [](const auto& line) { return line.side().empty(); };
                      if (std::ranges::any_of(chat.lines(), by_spectator)) audience_.send_chat(position_, chat);
                      finish({});
                    });
  };
  enqueue(run, [](const Result<>&) {});
}

}  // namespace bivouac
