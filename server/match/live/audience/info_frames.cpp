#include "server/match/live/audience/info_frames.hpp"

#include <algorithm>

#include "server/match/model/access.hpp"
#include "server/match/model/transition.hpp"

namespace bivouac {

InfoFrames::InfoFrames(Position position, TermsCache& terms)
    : position_(std::move(position)), terms_(terms.of(position_)), named_(users_named_in(*position_.header)) {}

Frame InfoFrames::for_reader(const Person& reader, bool with_scenario) {
  if (!is_stranger(reader)) return encode(reader, with_scenario);
  std::optional<Frame>& shared = for_strangers_[with_scenario ? 1 : 0];
  if (!shared) shared = encode(Person(), with_scenario);
  return *shared;
}

// Whoever may not take a seat that is on offer is told why.
bool InfoFrames::is_stranger(const Person& reader) const {
  if (reader.id == 0) return true;
  if (std::ranges::count(named_, reader.id) > 0) return false;
  return std::ranges::none_of(position_.header->seats(), is_on_offer) || may_sit(*position_.header, reader);
}

Frame InfoFrames::encode(const Person& reader, bool with_scenario) const {
  api::ServerFrame frame;
  *frame.mutable_match() = info_of(position_, reader, *terms_);
  if (!with_scenario) frame.mutable_match()->clear_scenario();
  return Frame(frame);
}

}  // namespace bivouac
