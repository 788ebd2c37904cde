import { useState } from "preact/hooks";
import { useFollowed } from "../app/following";
import { Choices, FormFailure, submitting } from "../app/forms";
import { useTask } from "../app/loading";
import { publicLink } from "../app/session";
import { ShareLink } from "../app/share";
import { Button } from "../design/buttons";
import { useKept } from "../design/kept";
import type { ClubInfo, ClubInvite } from "../gen/bivouac/v1/clubs_pb";
import { dayInWords } from "../lobby/clocks";
import { clubPages, clubPath, clubs } from "./api";
import { Section } from "./parts";

const reaches = [
  { value: 0, label: "Anyone with the link" },
  { value: 1, label: "One person" },
];
const lives = [
  { value: 7, label: "A week" },
  { value: 30, label: "30 days" },
  { value: 0, label: "Until revoked" },
];

function termsOf({ madeBy, uses, maxUses, expiresAt }: ClubInvite): string {
  const until = expiresAt ? ` · until ${dayInWords(expiresAt)}` : "";
  return `By ${madeBy} · ${uses}${maxUses ? ` of ${maxUses}` : ""} joined${until}`;
}

export function Invites({ club }: { club: ClubInfo }) {
  const listed = useFollowed(...clubPages.invites(club.id));
  const [label, setLabel] = useKept(`club-invite.${club.id}`, "");
  const [maxUses, setMaxUses] = useState(0);
  const [days, setDays] = useState(7);
  const [made, setMade] = useState<ClubInvite>();
  const { busy, failure, run } = useTask();
  const make = async () => {
    setMade(await clubs.invite(club.id, { label, maxUses, days }));
    setLabel(undefined);
    listed.retry();
  };
  const revoke = async ({ id }: ClubInvite) => {
    await clubs.revoke(club.id, id);
    if (made?.id === id) setMade(undefined);
    listed.retry();
  };
  const invites = listed.value?.invites ?? [];
  return (
    <Section title="Invite links">
      <form class="card stack" onSubmit={submitting(() => run(make))}>
        <Choices legend="It admits" choices={reaches} value={maxUses} onChange={setMaxUses} />
        <Choices legend="It lasts" choices={lives} value={days} onChange={setDays} />
        <label class="field">
          <span class="caption">Whom it is for (optional)</span>
          <input class="input" value={label} onInput={(event) => setLabel(event.currentTarget.value)} />
        </label>
        <Button type="submit" kind="primary" icon="link" disabled={busy}>
          Make an invite link
        </Button>
      </form>
      <FormFailure failure={failure} />
      {made && (
        <>
          <p>Copy the link now: it is shown only once.</p>
          <ShareLink label="Invite link" link={publicLink(`${clubPath(club.id)}#invite=${made.invite}`)} />
        </>
      )}
      {invites.length > 0 && (
        <ul class="club-rows">
          {invites.map((invite) => {
            const title = invite.label || `Link of ${dayInWords(invite.createdAt)}`;
            return (
              <li key={invite.id} class="club-line">
                <div>
                  <bdi>{title}</bdi>
                  <p class="soft small">{termsOf(invite)}</p>
                </div>
                <Button compact aria-label={`Revoke ${title}`} onClick={() => run(() => revoke(invite))}>
                  Revoke
                </Button>
              </li>
            );
          })}
        </ul>
      )}
    </Section>
  );
}
