// What an act does to somebody's place in their clubs.
#include "server/club/consequences/forecast.hpp"
#include "server/match/model/access.hpp"

namespace bivouac {
namespace {

void describe_going(Forecast& forecast, const Club& club, const Membership& was, const Membership& is) {
  const std::string who = forecast.who();
  const bool gone = was.role && !is.role;
  if (is.banned && !was.banned) {
    forecast.say("{} will be banned from {}, and can neither join it nor chat in its games.", who, club.name);
  } else if (gone && forecast.after.deleted) {
    forecast.say("{} will no longer be a member of {}.", who, club.name);
  } else if (gone && club.invite_only) {
    forecast.say("{} will no longer be a member of {}, and will need {} invite link to come back.", who, club.name,
                 is.removed ? "a new" : "an");
  } else if (gone) {
    forecast.say("{} will no longer be a member of {}, but may join again.", who, club.name);
  }
}

void describe_seats_kept(Forecast& forecast, const Club& club) {
  const UserId user = forecast.subject();
  const auto goes_on = [&](const OpenGame& game) {
    const saved::Header& header = *game.match.header;
    return header.club().id() == club.id && game.match.playing() && (game.rated || holds_seat(header, user));
  };
  if (const auto kept = forecast.count_games(goes_on); kept > 0) {
    const bool rated = forecast.count_games([&](const OpenGame& game) { return game.rated && goes_on(game); }) > 0;
    forecast.say("{} in play will go on.{}", forecast.their(kept, "game"), rated ? " A rated game stays rated." : "");
  }
  const auto shut_out = [&](const OpenGame& game) {
    const saved::Header& header = *game.match.header;
    const auto waits = [&](const saved::Seat& seat) { return is_reserved_for(seat, user); };
    return header.club().id() == club.id && std::ranges::any_of(header.seats(), waits) &&
           !may_sit(header, forecast.after.person);
  };
  if (const auto waiting = forecast.count_games(shut_out); waiting > 0) {
    forecast.say("{} will not be able to sit down in {}.", forecast.who(), phrases::counted(waiting, "waiting game"));
  }
}

void describe_new_roles(Forecast& forecast, const ClubAffairs& before, const ClubAffairs& after) {
  for (const Membership& member : after.members) {
    const auto was = std::ranges::find(before.members, member.user, &Membership::user);
    if (was != before.members.end() && was->role == member.role) continue;
    const char* role = member.role == Role::owner    ? "the owner"
                       : member.role == Role::umpire ? "an umpire"
                                                     : "an ordinary member";
    forecast.say("{} will be {} of {}.", member.user == forecast.reader ? "You" : member.name, role, after.club->name);
  }
}

void describe_rights_lost(Forecast& forecast, const ClubAffairs& before, const ClubAffairs& after) {
  const Club& club = *after.club;
  if (after.invites < before.invites) {
    forecast.say("{} to {} will stop working.", forecast.their(before.invites - after.invites, "invite link"),
                 club.name);
  }
  if (after.webhooks < before.webhooks) {
    forecast.say("{} will get no more notices from {}.",
                 forecast.their(before.webhooks - after.webhooks, "chat channel"), club.name);
  }
  const auto blinded = [&](const OpenGame& game) {
    const saved::Header& header = *game.match.header;
    return header.club().id() == club.id && sees_truth(header, forecast.before.person) &&
           !sees_truth(header, forecast.after.person);
  };
  if (const auto fogged = forecast.count_games(blinded); fogged > 0) {
    forecast.say("{} will no longer see through the fog in {}.", forecast.who(), phrases::counted(fogged, "game"));
  }
}

}  // namespace

void describe_club_changes(Forecast& forecast) {
  for (const auto& [id, before] : forecast.before.clubs) {
    if (!before.club) continue;
    const ClubAffairs& after = forecast.after.clubs.at(id);
    if (after.club) {
      describe_going(forecast, *after.club, before.place, after.place);
      describe_new_roles(forecast, before, after);
      describe_rights_lost(forecast, before, after);
    } else {
      forecast.say("{} will be closed for good.", before.club->name);
    }
    if (before.place.role && !after.place.role && !forecast.after.deleted) describe_seats_kept(forecast, *before.club);
  }
}

}  // namespace bivouac
