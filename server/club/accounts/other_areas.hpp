// What accounts ask of clubs, ratings, tournaments and notices. Each call is part of a transaction.
#pragma once

#include "bivouac/v1/personal_data.pb.h"
#include "rules/core/open_rules.hpp"
#include "server/club/tables.hpp"
#include "server/match/model/person.hpp"

namespace bivouac {

void export_elsewhere(ClubTables& tables, const Person& person, Millis now, api::PersonalData& data);
// What a guest has passes to the account.
void merge_elsewhere(ClubTables& tables, UserId guest, UserId account);
void forget_elsewhere(ClubTables& tables, UserId user, Millis now);

}  // namespace bivouac
