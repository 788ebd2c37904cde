import { useEffect } from "preact/hooks";
import { NeedsAccount } from "../accounts/needs-account";
import { FormFailure } from "../app/forms";
import { ErrorState, Pending, useLoaded, useTask } from "../app/loading";
import { Page } from "../app/page";
import { navigate, useTitle } from "../app/router";
import { me } from "../app/session";
import { Button } from "../design/buttons";
import { useStore } from "../design/store";
import { ApiError } from "../net/api";
import { clubPath, clubs } from "./api";
import { ClubFacts } from "./parts";

export function JoinClub({ id, invite, joined }: { id: string; invite?: string; joined(): void }) {
  const { busy, failure, run } = useTask();
  return (
    <NeedsAccount why="to join this club" clubInvite={invite}>
      <FormFailure failure={failure} />
      <Button kind="primary" disabled={busy} onClick={() => run(() => clubs.join(id, invite).then(joined))}>
        Join the club
      </Button>
    </NeedsAccount>
  );
}

export function ClubInvitePage({ id, invite }: { id: string; invite: string }) {
  const invitation = useLoaded(() => clubs.invitation(id, invite), [id, invite, useStore(me)]);
  const { value: club, error } = invitation;
  const enter = () => navigate(clubPath(id), { replace: true });
  useTitle(club && `Invitation to ${club.name}`);
  useEffect(() => {
    if (club?.role) enter();
  }, [club]);
  return (
    <Page narrow>
      {error instanceof ApiError && error.code !== "offline" ? (
        <ErrorState title="This invitation cannot be used" text={error.message} />
      ) : club ? (
        <div class="card stack club-invitation">
          <p class="dateline">You are invited to join</p>
          <h1>
            <bdi>{club.name}</bdi>
          </h1>
          {club.description && <p dir="auto">{club.description}</p>}
          <ClubFacts club={club} />
          <JoinClub id={id} invite={invite} joined={enter} />
        </div>
      ) : (
        <Pending of={invitation} what="Opening the invitation" />
      )}
    </Page>
  );
}
