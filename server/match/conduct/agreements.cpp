#include "server/match/conduct/agreements.hpp"

#include <algorithm>

#include "server/match/model/conduct_log.hpp"
#include "server/match/model/play.hpp"
#include "server/match/time/pauses.hpp"

namespace bivouac {
namespace {

// What a request comes to, given the offer that stands.
struct Bargain {
  enum class Kind { nothing, offer, agreement, refusal, withdrawal };

  Kind kind;
  Side side;
  std::uint32_t seconds = 0;
};

Result<Bargain> weigh(const std::vector<Side>& sides, const saved::Offer* standing, const api::OfferRequest& request) {
  using Kind = Bargain::Kind;
  const bool own = standing != nullptr && std::ranges::count(sides, maker_of(*standing)) > 0;
  const bool theirs = standing != nullptr && std::ranges::count(sides, enemy_of(maker_of(*standing))) > 0;
  const bool same_terms = standing != nullptr && standing->seconds() == request.seconds();
  switch (request.action()) {
    case api::OFFER_ACTION_OFFER:
      if (sides.size() == both_sides.size() || (theirs && same_terms))
        return Bargain{Kind::agreement, sides.front(), request.seconds()};
      return Bargain{own && same_terms ? Kind::nothing : Kind::offer, sides.front(), request.seconds()};
    case api::OFFER_ACTION_ACCEPT:
      if (!theirs) return problem(Code::conflict, "The other side has no such offer open.");
      if (request.has_seconds() && !same_terms) return problem(Code::conflict, "The offer has changed. Look again.");
      return Bargain{Kind::agreement, sides.front(), standing->seconds()};
    case api::OFFER_ACTION_DECLINE: return Bargain{theirs ? Kind::refusal : Kind::nothing, sides.front()};
    case api::OFFER_ACTION_WITHDRAW: return Bargain{own ? Kind::withdrawal : Kind::nothing, sides.front()};
    default: return problem(Code::bad_request, "Choose an action: to offer, accept, decline or withdraw.");
  }
}

bool seeks_agreement(const api::OfferRequest& request) {
  return request.action() == api::OFFER_ACTION_OFFER || request.action() == api::OFFER_ACTION_ACCEPT;
}

void set_offer(saved::Offer& offer, const Bargain& bargain) {
  offer.set_side(index_of(bargain.side));
  offer.set_seconds(bargain.seconds);
}

Change offer_draw(const Position& position, const Bargain& bargain, Millis now) {
  const saved::Header& header = *position.header;
  if (left_to_bots(header, enemy_of(bargain.side))) return problem(Code::conflict, "A bot does not agree to a draw.");
  const saved::SideConduct& own = conduct_of(header, bargain.side);
  if (own.has_draw_offered_in() && own.draw_offered_in() == position.progress.turn())
    return problem(Code::conflict, "Your side has offered a draw in this turn already.");
  Transition transition = begin_transition(position);
  saved::Conduct& conduct = edit_conduct(transition);
  set_offer(*conduct.mutable_draw_offer(), bargain);
  conduct_of(conduct, bargain.side).set_draw_offered_in(position.progress.turn());
  log_act(conduct, api::ACT_KIND_DRAW_OFFERED, now, bargain.side);
  return transition;
}

Transition agree_to_draw(const Position& position, Side accepting, Millis now) {
  Transition transition = end_match(position, {std::nullopt, "agreement", "The sides agreed to a draw."}, now);
  log_act(edit_conduct(transition), api::ACT_KIND_DRAW_AGREED, now, accepting);
  return transition;
}

}  // namespace

Change negotiate_pause(const Position& position, const Person& caller, const api::OfferRequest& request,
                       Moment moment) {
  using Kind = Bargain::Kind;
  const saved::Header& header = *position.header;
  const auto sides = sides_led_by(header, caller.id);
  if (!sides) return failure(sides);
  if (const auto fits = check_pause_length(request.seconds()); !fits) return failure(fits);
  if (const auto open = in_play(position); !open) return failure(open);
  if (paused(header) && seeks_agreement(request)) return std::nullopt;
  const saved::Conduct& before = header.conduct();
  const auto bargain = weigh(*sides, before.has_pause_offer() ? &before.pause_offer() : nullptr, request);
  if (!bargain) return failure(bargain);
  const bool with_a_bot = request.action() == api::OFFER_ACTION_OFFER && left_to_bots(header, enemy_of(bargain->side));
  const Kind kind = with_a_bot ? Kind::agreement : bargain->kind;
  if (kind == Kind::nothing) return std::nullopt;

  Transition transition = begin_transition(position);
  saved::Conduct& conduct = edit_conduct(transition);
  if (kind == Kind::agreement) {
    begin_pause(conduct, api::PAUSE_CAUSE_AGREEMENT, bargain->seconds, moment);
  } else if (kind == Kind::offer) {
    set_offer(*conduct.mutable_pause_offer(), *bargain);
    log_act(conduct, api::ACT_KIND_PAUSE_OFFERED, moment.now, bargain->side).set_seconds(bargain->seconds);
  } else {
    conduct.clear_pause_offer();
    log_act(conduct, kind == Kind::refusal ? api::ACT_KIND_PAUSE_DECLINED : api::ACT_KIND_PAUSE_WITHDRAWN, moment.now,
            bargain->side);
  }
  return transition;
}

Change negotiate_draw(const Position& position, const Person& caller, const api::OfferRequest& request, Moment moment) {
  using Kind = Bargain::Kind;
  const auto sides = sides_led_by(*position.header, caller.id);
  if (!sides) return failure(sides);
  if (request.has_seconds()) return problem(Code::bad_request, "A draw has no length.");
  if (position.progress.outcome().reason() == "agreement" && seeks_agreement(request)) return std::nullopt;
  if (const auto open = in_play(position); !open) return failure(open);
  const saved::Conduct& before = position.header->conduct();
  const auto bargain = weigh(*sides, before.has_draw_offer() ? &before.draw_offer() : nullptr, request);
  if (!bargain) return failure(bargain);
  const Kind kind = bargain->kind;
  if (kind == Kind::nothing) return std::nullopt;
  if (kind == Kind::offer) return offer_draw(position, *bargain, moment.now);
  if (kind == Kind::agreement) return agree_to_draw(position, bargain->side, moment.now);

  Transition transition = begin_transition(position);
  saved::Conduct& conduct = edit_conduct(transition);
  conduct.clear_draw_offer();
  log_act(conduct, kind == Kind::refusal ? api::ACT_KIND_DRAW_DECLINED : api::ACT_KIND_DRAW_WITHDRAWN, moment.now,
          bargain->side);
  return transition;
}

}  // namespace bivouac
