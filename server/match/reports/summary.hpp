#pragma once

#include "server/match/model/position.hpp"

namespace bivouac {

// The part of a match's description that never changes.
struct MatchTerms {
  api::ScenarioInfo scenario;
  google::protobuf::Struct options;
};

MatchTerms terms_of(const Position& position);
// It is free, or a substitute has been invited to it.
bool is_on_offer(const saved::Seat& seat);

// A row of a list, as this reader may see it.
api::MatchInfo summary_of(const saved::Header& header, const saved::Progress& progress, const Person& reader);
// The same with the whole scenario and the options.
api::MatchInfo info_of(const Position& position, const Person& reader, const MatchTerms& terms);
inline api::MatchInfo info_of(const Position& position, const Person& reader) {
  return info_of(position, reader, terms_of(position));
}

// Whether a list would show the two differently.
bool same_summary(const Position& one, const Position& other);

}  // namespace bivouac
