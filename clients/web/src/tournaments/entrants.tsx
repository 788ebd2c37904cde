import { useState } from "preact/hooks";
import { useFollowed } from "../app/following";
import { FormFailure, submitting } from "../app/forms";
import { useTask } from "../app/loading";
import { clubPages } from "../clubs/api";
import { foretell } from "../consequences/api";
import { confirmForetold } from "../consequences/confirm";
import { Button } from "../design/buttons";
import { type Tournament, TournamentFormat, TournamentStage } from "../gen/bivouac/v1/tournaments_pb";
import { type Shown, tournaments } from "./api";
import { PersonSelect } from "./fields";
import { isOver, myEntry, nextRound, remaining } from "./tournament-info";

/** With no name, it is the reader. */
async function withdraw({ id, stage }: Tournament, name?: string): Promise<void> {
  const title = name ? `Withdraw ${name}?` : "Withdraw from the tournament?";
  const sure =
    stage === TournamentStage.ENTRIES || (await confirmForetold(title, "Withdraw", foretell.withdrawal(id, name)));
  if (sure) await tournaments.withdraw(id, name);
}

export function OwnEntry({ tournament, changed }: Shown) {
  const { busy, failure, run } = useTask();
  const entered = myEntry(tournament)?.withdrawn === false;
  const mayEnter = tournament.youAreMember && tournament.stage === TournamentStage.ENTRIES;
  if (isOver(tournament) || !(entered || mayEnter)) return null;
  const toggle = () => (entered ? withdraw(tournament) : tournaments.enter(tournament.id));
  return (
    <div class="row">
      {entered && <span class="soft">You are entered.</span>}
      <Button kind={entered ? undefined : "primary"} disabled={busy} onClick={() => run(() => toggle().then(changed))}>
        {entered ? "Withdraw" : "Enter the tournament"}
      </Button>
      <FormFailure failure={failure} />
    </div>
  );
}

function EnterMember({ tournament, changed }: Shown) {
  const members = useFollowed(...clubPages.members(tournament.club)).value?.members ?? [];
  const [name, setName] = useState("");
  const { busy, failure, run } = useTask();
  const closed =
    tournament.stage !== TournamentStage.ENTRIES &&
    (tournament.settings?.format === TournamentFormat.ROUND_ROBIN || !nextRound(tournament));
  const names = members
    .map((member) => member.name)
    .filter((member) => tournament.entrants.find((entrant) => entrant.name === member)?.withdrawn ?? !closed);
  if (names.length === 0) return null;
  const enter = async () => {
    await tournaments.enter(tournament.id, name);
    setName("");
    changed();
  };
  return (
    <form class="stack" onSubmit={submitting(() => run(enter))}>
      <div class="share">
        <PersonSelect label="Member to enter" names={names} value={name} onChange={setName} />
        <Button type="submit" disabled={busy || !name}>
          Enter this member
        </Button>
      </div>
      <FormFailure failure={failure} />
    </form>
  );
}

export function Entrants({ tournament, changed }: Shown) {
  const { failure, run } = useTask();
  const entrants = remaining(tournament);
  const manages = tournament.youOrganise && !isOver(tournament);
  return (
    <>
      {entrants.length === 0 ? (
        <p class="empty">Nobody has entered yet.</p>
      ) : (
        <ul class="club-rows" aria-label="Entrants">
          {entrants.map(({ number, name }) => (
            <li key={number} class="club-line">
              <span>
                <bdi>{name}</bdi>
              </span>
              {manages && (
                <Button
                  compact
                  kind="quiet"
                  aria-label={`Withdraw ${name}`}
                  onClick={() => run(() => withdraw(tournament, name).then(changed))}
                >
                  Withdraw
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
      <FormFailure failure={failure} />
      {manages && <EnterMember tournament={tournament} changed={changed} />}
    </>
  );
}
