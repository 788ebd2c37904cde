#include "server/match/live/pause_for_fault.hpp"

#include "server/match/model/conduct_log.hpp"
#include "server/match/time/pauses.hpp"

namespace bivouac {

void pause_for_fault(MatchContext& context, const std::string& id, Done<bool> done) {
  const auto pause = [id, moment = context.moment()](MatchTables& tables) -> Result<bool> {
    const auto stored = tables.load(id);
    auto header = std::make_shared<saved::Header>();
    Position outline{.header = header};
    if (!stored || !read_outline(stored->header, stored->progress, *header, outline.progress)) return false;
    // A pause of another cause could end by itself.
    const bool done_before = header->conduct().pause().cause() == api::PAUSE_CAUSE_FAULT && !pause_ends_at(*header);
    if (!outline.playing() || !header->has_clock() || done_before) return false;

    Transition transition = begin_transition(outline);
    begin_pause(edit_conduct(transition), api::PAUSE_CAUSE_FAULT, 0, moment);
    keep_time(transition, outline, moment.uptime);
    if (!tables.commit(stored->key, transition.write(&outline)))
      return problem(Code::unavailable, "Another server has changed the game.");
    tables.notify({ChangeHint::Kind::match, id});
    return true;
  };
  context.store.transact<bool>(pause, std::move(done));
}

}  // namespace bivouac
