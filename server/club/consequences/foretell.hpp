// What would follow from an act. It is carried out by the code that always does, and then undone.
#pragma once

#include <functional>
#include <string>

#include "bivouac/v1/consequences.pb.h"
#include "server/club/clubs/visit.hpp"
#include "server/match/model/position.hpp"

namespace bivouac {

// Where to look for changes. With neither a club nor a tournament, it is all that the subject is in.
struct Focus {
  std::string subject;  // the name of the account that is acted on; empty for the reader
  std::string club;
  std::string tournament;
};

using ClubAct = std::function<Result<>(const ClubTransaction&)>;

void foretell(ClubStore& store, const Person& reader, Millis now, Focus focus, ClubAct act,
              Done<api::Consequences> done);

// Part of a transaction. A change to a match is a value until it is committed, so there is nothing to undo.
api::Consequences foretell_handover(ClubTables& tables, UserId reader, const Position& before, const Position& after);

}  // namespace bivouac
