#include "server/net/socket/session.hpp"

#include "server/net/requests/decode.hpp"

namespace bivouac {
namespace {

using Kind = api::ClientFrame::KindCase;

// A client over its rate is not read for this long, so that refusing it costs the others nothing.
constexpr Millis cool_off_time{100};
// A longer frame is decoded on the pool.
constexpr std::size_t small_frame_bytes = 2048;

std::string request_id_of(const api::ClientFrame& frame) {
  switch (frame.kind_case()) {
    case Kind::kSubmit: return frame.submit().request_id();
    case Kind::kOffers: return frame.offers().request_id();
    case Kind::kPreview: return frame.preview().request_id();
    case Kind::kHint: return frame.hint().request_id();
    default: return {};
  }
}

Result<> decode_frame(std::string_view message, bool text, api::ClientFrame& frame) {
  return text ? decode_json(message, frame) : decode_binary_frame(message, frame);
}

}  // namespace

void Session::on_open(std::weak_ptr<Socket> socket) {
  socket_ = std::move(socket);
  registry_.insert(this);
}

void Session::on_close() {
  registry_.erase(this);
  context_.lobby.leave(shared_from_this());
  if (match_) match_->leave(*watcher_);
  match_.reset();
  watcher_.reset();
  cool_off_.reset();
  rights_timer_.reset();
}

void Session::send(const Frame& frame) {
  if (held_) return held_->push_back(frame);
  write(frame);
}

void Session::write(const Frame& frame) {
  const bool text = text_.value_or(false);
  // The lobby is sent after its frame has been handled, and costs much in JSON.
  std::optional<RateLimiter::Meter> meter;
  if (text && !match_) meter.emplace(context_.limiter, visitor_.address, &work_);
  const bool urgent = !match_ || watcher_->seat;
  if (const auto socket = socket_.lock()) socket->send(text ? frame.json() : frame.binary(), text, urgent);
}

// What is sent meanwhile is held too, and follows.
void Session::write_held(std::function<void()> then) {
  if (!held_) return then();
  const auto frames = std::make_shared<std::vector<Frame>>(std::exchange(*held_, {}));
  const auto convert = [frames] {
    for (const Frame& frame : *frames) std::ignore = frame.json();
  };
  work_on_pool(convert, [this, frames, then = std::move(then)] {
    const auto later = std::exchange(held_, std::nullopt);
    if (later) frames->insert(frames->end(), later->begin(), later->end());
    for (const Frame& frame : *frames) write(frame);
    then();
  });
}

Result<> Session::may_work() { return context_.limiter.may_work(visitor_.address, &work_); }

void Session::take_slow_turn(std::function<void(const Done<>&)> work, Done<> done) {
  queues_.slow.hold(visitor_.address, [this, work = std::move(work), done = std::move(done)] {
    const Done<> finish = [this, done](const Result<>& result) {
      queues_.slow.release(visitor_.address);
      done(result);
    };
    const auto allowed = may_work();
    allowed ? work(finish) : finish(allowed);
  });
}

void Session::work_on_pool(std::function<void()> work, std::function<void()> then) {
  const auto used = std::make_shared<Micros>();
  const auto timed = [&loop = context_.loop, used, work = std::move(work)] {
    const Micros started = loop.busy_time();
    work();
    *used = loop.busy_time() - started;
  };
  context_.loop.offload(timed, [this, used, then = std::move(then)] {
    context_.limiter.charge(visitor_.address, &work_, *used);
    then();
  });
}

void Session::check_rights() {
  context_.people.authenticate_again(caller_.session, [this, self = shared_from_this()](Result<Caller> caller) {
    if (!registry_.contains(this)) return;
    if (!caller && caller.error().code == Code::unavailable) {
      rights_timer_ = context_.loop.after(retry_pause, [this] { check_rights(); });
      return;
    }
    if (!caller || caller->id != caller_.id) return dismiss({Code::unauthorized, "This device has been signed out."});
    const bool same_standing = caller->clubs == caller_.clubs;
    caller_ = *std::move(caller);
    if (watcher_) watcher_->person = caller_;
    if (match_ && !same_standing) match_->review_audience();
  });
}

void Session::dismiss(const Problem& why) {
  if (std::exchange(dismissed_, true)) return;
  if (watcher_) watcher_->dismissed = true;
  write(Frame::refused(why));
  if (const auto socket = socket_.lock()) socket->close(CloseCode::policy, name_of(why.code));
}

void Session::on_message(std::string_view message, bool text, std::function<void()> done) {
  if (!text_) text_ = text;
  queues_.quick.take(visitor_.address, [self = shared_from_this(), message, text, done = std::move(done)]() mutable {
    RateLimiter& limiter = self->context_.limiter;
    auto allowed = limiter.spend(limit::frames_of_socket, self->frames_);
    if (allowed) allowed = self->may_work();
    const RateLimiter::Meter meter(limiter, self->visitor_.address, &self->work_);
    if (!allowed) return self->refuse(allowed.error(), skim_request_id(message, text), done);
    if (message.size() > small_frame_bytes) return self->read_large(message, text, done);
    self->read_small(message, text, std::move(done));
  });
}

void Session::read_small(std::string_view message, bool text, std::function<void()> done) {
  api::ClientFrame frame;
  const Result<> decoded = decode_frame(message, text, frame);
  answer(frame, decoded, std::move(done));
}

void Session::read_large(std::string_view message, bool text, const std::function<void()>& done) {
  struct Reading {
    std::string bytes;  // the pool's own, since it may outlast the connection
    api::ClientFrame frame;
    Result<> decoded;
  };
  const auto reading = std::make_shared<Reading>(Reading{std::string(message)});
  const auto decode = [this, reading, text](const Done<>& over) {
    work_on_pool([reading, text] { reading->decoded = decode_frame(reading->bytes, text, reading->frame); },
                 [over] { over({}); });
  };
  take_slow_turn(decode, [self = shared_from_this(), reading, text, done](const Result<>& allowed) {
    const RateLimiter::Meter meter(self->context_.limiter, self->visitor_.address, &self->work_);
    if (!allowed) return self->refuse(allowed.error(), skim_request_id(reading->bytes, text), done);
    self->answer(reading->frame, reading->decoded, done);
  });
}

void Session::answer(api::ClientFrame& frame, const Result<>& decoded, std::function<void()> done) {
  if (!decoded) return refuse(decoded.error(), request_id_of(frame), done);
  handle(frame, [self = shared_from_this(), request_id = request_id_of(frame), done = std::move(done)](
                    const Result<>& result) { result ? done() : self->refuse(result.error(), request_id, done); });
}

void Session::refuse(const Problem& why, const std::string& request_id, const std::function<void()>& done) {
  send(Frame::refused(why, request_id));
  if (why.code != Code::rate_limited) return done();
  cool_off_ = context_.loop.after(cool_off_time, done);
}

void Session::handle(api::ClientFrame& frame, const Done<>& done) {
  if (dismissed_) return done({});
  switch (frame.kind_case()) {
    case Kind::KIND_NOT_SET: return done(problem(Code::bad_request, "A frame must have exactly one field set."));
    case Kind::kJoin: return join(frame.join(), done);
    case Kind::kWatchLobby: return watch_lobby(frame.watch_lobby().token(), done);
    case Kind::kPing: {
      api::ServerFrame pong;
      pong.mutable_pong();
      send(Frame(pong));
      return done({});
    }
    default: break;
  }
  if (!match_) return done(problem(Code::bad_request, "Join a match first."));
  if (frame.has_chat()) {
    const auto allowed = caller_.id == 0 ? Result<>() : context_.limiter.spend(limit::chat_of_user, caller_.id);
    return allowed ? match_->say(watcher_, frame.chat(), done) : done(allowed);
  }
  if (watcher_->seat) return play(frame, *watcher_->seat, done);
  if (!frame.has_suggest())
    return done(problem(Code::forbidden, "You are watching this match: only its players may do that."));
  api::ServerFrame none;
  none.mutable_suggestions();
  send(Frame(none));
  done({});
}

void Session::sign_in(const std::string& token, Done<> done) {
  if (const auto allowed = context_.limiter.spend(limit::joins_of_address, visitor_.address); !allowed)
    return done(allowed);
  Visitor visitor = visitor_;
  if (!token.empty()) {
    visitor.token = token;
    visitor.by_cookie = false;
  }
  identify(context_.people, visitor, [self = shared_from_this(), done = std::move(done)](Result<Caller> caller) {
    if (!caller) return done(failure(caller));
    if (self->caller_.id != 0) {
      const bool same = self->caller_.session == caller->session;
      return done(same ? Result<>() : problem(Code::bad_request, "This socket has signed in with another token."));
    }
    if (caller->id != 0) {
      auto ticket = self->context_.limiter.take(limit::sockets_of_user, std::to_string(caller->id));
      if (!ticket) return done(failure(ticket));
      self->user_ticket_ = *std::move(ticket);
    }
    self->caller_ = *std::move(caller);
    done({});
  });
}

void Session::join(const api::ClientFrame::Join& request, const Done<>& done) {
  if (match_) return done(problem(Code::conflict, "This socket has joined a match. Open another to join again."));
  const bool text = text_.value_or(false);
  if (!text && !request.has_after()) return enter(request, done);
  // Catching up is the costliest thing to ask, and JSON multiplies the cost.
  const auto catch_up = [this, request, text](const Done<>& over) {
    if (text) held_.emplace();
    enter(request, [this, over](const Result<>& joined) { write_held([over, joined] { over(joined); }); });
  };
  take_slow_turn(catch_up, done);
}

void Session::enter(const api::ClientFrame::Join& request, const Done<>& done) {
  sign_in(request.token(), [this, request, done](const Result<>& known) {
    if (!known) return done(known);
    context_.matches.open(request.match(), [this, request, done](const Result<MatchPtr>& match) {
      if (!match) return done(failure(match));
      take_place(*match, request, done);
    });
  });
}

void Session::take_place(const MatchPtr& match, const api::ClientFrame::Join& request, const Done<>& done) {
  watcher_ = std::make_shared<Watcher>();
  watcher_->outbox = shared_from_this();
  watcher_->person = caller_;
  match->join(watcher_, request, [this, match, done](const Result<>& joined) {
    if (joined) {
      match_ = match;
    } else {
      watcher_.reset();
    }
    done(joined);
  });
}

void Session::watch_lobby(const std::string& token, const Done<>& done) {
  sign_in(token, [this, done](const Result<>& known) {
    if (known) context_.lobby.watch(shared_from_this(), caller_.id);
    done(known);
  });
}

void Session::play(api::ClientFrame& frame, SeatIndex seat, const Done<>& done) {
  if (frame.has_hint()) return done(ask_hint(frame.hint().request_id(), seat));
  if (!frame.has_submit()) return done(advise(frame, seat));
  if (const auto allowed = context_.limiter.spend(limit::orders_of_user, caller_.id); !allowed) return done(allowed);
  Done<> acknowledge = [this, request_id = frame.submit().request_id(), done](const Result<>& result) {
    if (result) {
      api::ServerFrame accepted;
      accepted.mutable_accepted()->set_request_id(request_id);
      send(Frame(accepted));
    }
    done(result);
  };
  match_->submit(watcher_, std::move(*frame.mutable_submit()), std::move(acknowledge));
}

Result<> Session::advise(const api::ClientFrame& frame, SeatIndex seat) {
  api::ServerFrame answer;
  if (frame.has_offers()) {
    auto offers = match_->offers(seat, frame.offers().unit());
    if (!offers) return failure(offers);
    answer.mutable_offers()->set_request_id(frame.offers().request_id());
    *answer.mutable_offers()->mutable_offers() = *std::move(offers);
  } else if (frame.has_preview()) {
    auto preview = match_->preview(seat, frame.preview().order());
    if (!preview) return failure(preview);
    answer.mutable_preview()->set_request_id(frame.preview().request_id());
    *answer.mutable_preview()->mutable_preview() = *std::move(preview);
  } else {
    auto orders = match_->suggest(seat);
    if (!orders) return failure(orders);
    auto& suggestions = *answer.mutable_suggestions();
    for (api::Order& order : *orders) *suggestions.add_orders() = std::move(order);
  }
  send(Frame(answer));
  return {};
}

// The socket goes on being read while the bot thinks.
Result<> Session::ask_hint(const std::string& request_id, SeatIndex seat) {
  if (thinking_) return problem(Code::conflict, "A hint is already on its way.");
  if (auto allowed = context_.limiter.spend(limit::hints_of_user, caller_.id); !allowed) return allowed;
  thinking_ = true;
  match_->hint(seat, [self = shared_from_this(), request_id](Result<api::Order> order) {
    self->thinking_ = false;
    if (!order) return self->send(Frame::refused(order.error(), request_id));
    api::ServerFrame answer;
    answer.mutable_hint()->set_request_id(request_id);
    *answer.mutable_hint()->mutable_order() = *std::move(order);
    self->send(Frame(answer));
  });
  return {};
}

}  // namespace bivouac
