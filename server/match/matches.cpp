#include "server/match/matches.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/match/clocks.hpp"
#include "server/match/describe.hpp"
#include "server/match/secrets.hpp"

namespace bivouac {
namespace {

constexpr std::size_t match_id_length = 12;
constexpr Millis sweep_interval{30'000};

Result<MatchPlan> plan_from(const api::CreateMatchRequest& request, const Catalog& catalog) {
  auto battle = catalog.find(request.scenario());
  if (!battle) return failure(battle);
  auto options = settle_options((*battle)->scenario->info(), request.options());
  if (!options) return problem(Code::bad_request, options.error());
  if (const auto clock = request.has_clock() ? check_clock(request.clock()) : Result<>(); !clock) return failure(clock);
  if (request.broadcast().delay_turns() > max_broadcast_delay_turns) {
    return problem(Code::bad_request,
                   fmt::format("A broadcast can be at most {} turns late.", max_broadcast_delay_turns));
  }
  if (request.has_broadcast() && request.private_()) {
    return problem(Code::bad_request, "A private match has no spectators, so it cannot be a broadcast.");
  }
  MatchPlan plan{.id = random_word(match_id_length),
                 .battle = *std::move(battle),
                 .options = *std::move(options),
                 .is_private = request.private_()};
  if (request.has_broadcast()) plan.broadcast = request.broadcast();
  if (request.has_clock()) plan.clock = request.clock();
  return plan;
}

}  // namespace

Matches::Matches(Venue& venue, std::optional<std::uint64_t> dice_seed) : venue_(venue), dice_seed_(dice_seed) {
  sweep();
}

void Matches::resume() {
  const auto try_again = [this] { resume_timer_ = venue_.loop.after(retry_pause, [this] { resume(); }); };
  const auto open_each = [this, try_again](const Result<std::vector<std::string>>& ids) {
    if (!ids) return try_again();
    for (const std::string& id : *ids) {
      open(id, [try_again](const Result<MatchPtr>& match) {
        if (!match && match.error().code == Code::unavailable) try_again();
      });
    }
  };
  venue_.store.transact<std::vector<std::string>>([](MatchTables& tables) { return tables.needing_server(); },
                                                  open_each);
}

void Matches::sweep() {
  std::erase_if(loaded_, [](const auto& entry) { return !entry.second.used_lately && entry.second.match->idle(); });
  for (auto& [id, loaded] : loaded_) loaded.used_lately = !loaded.match->idle();
  sweep_timer_ = venue_.loop.after(sweep_interval, [this] { sweep(); });
}

MatchPtr Matches::loaded(const std::string& id) const {
  const auto found = loaded_.find(id);
  return found == loaded_.end() ? nullptr : found->second.match;
}

void Matches::open(const std::string& id, Done<MatchPtr> done) {
  if (const auto found = loaded_.find(id); found != loaded_.end()) {
    found->second.used_lately = true;
    return done(found->second.match);
  }
  auto& waiting = loading_[id];
  waiting.push_back(std::move(done));
  if (waiting.size() > 1) return;
  using Stored = std::optional<StoredMatch>;
  venue_.store.transact<Stored>([id](MatchTables& tables) { return tables.load(id); },
                                [this, id](const Result<Stored>& stored) {
                                  const auto match = admit(id, stored);
                                  const auto waiters = loading_.extract(id);
                                  for (const auto& waiter : waiters.mapped()) waiter(match);
                                });
}

Result<MatchPtr> Matches::admit(const std::string& id, const Result<std::optional<StoredMatch>>& stored) {
  if (!stored) return failure(stored);
  if (!*stored) return problem(Code::not_found, "There is no such match. Check that the whole link was copied.");
  try {
    auto position = restore(**stored, venue_.catalog);
    if (!position) throw BrokenInvariant(position.error().message);
    venue_.uptime.resume_from((*stored)->uptime);
    auto match = std::make_shared<Match>(venue_, **stored, *std::move(position));
    match->attend();
    loaded_[id] = {match};
    return match;
  } catch (const std::exception& error) {
    ++venue_.tallies.frozen;
    spdlog::error("match {} is damaged: {}", id, error.what());
    return problem(Code::conflict, "This match is frozen because its saved data is damaged; please tell the host.");
  }
}

void Matches::watch(const std::string& id, UserId user, Done<MatchPtr> done) {
  open(id, [user, done = std::move(done)](const Result<MatchPtr>& match) {
    if (!match) return done(match);
    const auto allowed = may_watch(*(*match)->position().header, user);
    done(allowed ? match : failure(allowed));
  });
}

void Matches::store_new(MatchPlan plan, Done<> done) {
  plan.fixed_dice = fixed_dice();
  plan.dice_secret = dice_seed_ ? sha256(std::to_string(*dice_seed_)) : random_bytes(dice_secret_bytes);
  const Transition made = new_match(plan, venue_.loop.now());
  const auto create = [position = made.next, write = made.write(nullptr)](MatchTables& tables) -> Result<> {
    tables.create(position.header->id(), position.header->scenario_hash(), position.battle->text, write);
    return {};
  };
  venue_.store.transact<void>(create, [this, position = made.next, done = std::move(done)](const Result<>& stored) {
    if (stored && venue_.on_listing_change) venue_.on_listing_change(position);
    done(stored);
  });
}

void Matches::change(const std::string& id, UserId user, std::function<Change(const Position&)> make,
                     Done<api::MatchInfo> done) {
  open(id, [user, make = std::move(make), done = std::move(done)](const Result<MatchPtr>& opened) {
    if (!opened) return done(failure(opened));
    (*opened)->change(make, [match = opened->get(), user, done](const Result<>& changed) {
      done(changed ? Result<api::MatchInfo>(info_of(match->position(), user)) : failure(changed));
    });
  });
}

void Matches::create(const Person& caller, const api::CreateMatchRequest& request, Done<api::MatchInfo> done) {
  auto plan = plan_from(request, venue_.catalog);
  if (!plan) return done(failure(plan));
  plan->creator = caller.id;
  const std::string id = plan->id;
  store_new(*std::move(plan), [this, id, user = caller.id, done = std::move(done)](const Result<>& stored) {
    if (!stored) return done(failure(stored));
    change(id, user, [](const Position&) { return std::nullopt; }, done);
  });
}

void Matches::sit(const Person& caller, const std::string& id, const api::TakeSeatRequest& request,
                  Done<api::MatchInfo> done) {
  const auto make = [this, caller, request](const Position& position) -> Change {
    if (!request.bot().empty()) {
      if (const auto bot = venue_.catalog.bot(*position.battle->rules, request.bot()); !bot) return failure(bot);
    }
    return take_seat(position, caller, request, venue_.loop.now());
  };
  change(id, caller.id, make, std::move(done));
}

void Matches::cancel(const Person& caller, const std::string& id, Done<api::MatchInfo> done) {
  const auto make = [this, user = caller.id](const Position& position) {
    return call_off(position, user, venue_.loop.now());
  };
  change(id, caller.id, make, std::move(done));
}

// Three commits, each of which may be repeated, so a call that is cut short is mended by the next.
void Matches::rematch(const Person& caller, const std::string& id, const std::string& nonce,
                      Done<api::MatchInfo> done) {
  const auto ask = [user = caller.id](const Position& position) {
    return ask_rematch(position, user, random_word(match_id_length));
  };
  const auto sit_down = [this, caller, nonce](const Position& position) {
    return take_reserved_seats(position, caller, nonce, venue_.loop.now());
  };
  change(id, caller.id, ask,
         [this, id, user = caller.id, sit_down, done = std::move(done)](const Result<api::MatchInfo>& old) {
           if (!old) return done(old);
           store_new(rematch_plan(loaded(id)->position(), user),
                     [this, next = old->rematch(), user, sit_down, done](const Result<>& stored) {
                       if (!stored) return done(failure(stored));
                       change(next, user, sit_down, done);
                     });
         });
}

}  // namespace bivouac
