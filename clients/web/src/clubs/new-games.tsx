// The two ways to start a game in a club: a table that any member may join, and a challenge.

import type { JsonObject } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { Choices, FormFailure, submitting } from "../app/forms";
import { useLoaded, useTask } from "../app/loading";
import { navigate } from "../app/router";
import { me } from "../app/session";
import { Button } from "../design/buttons";
import { Dialog } from "../design/dialog";
import type { ClubInfo } from "../gen/bivouac/v1/clubs_pb";
import { ClockChoice } from "../lobby/clock-choice";
import type { Clock } from "../lobby/clocks";
import { allOptions } from "../lobby/options";
import { RulesChoice } from "../lobby/rules-choice";
import { takeSeat } from "../lobby/seating";
import { useGoals } from "../rules/terms";
import { clubs } from "./api";
import { battles, InlinePending } from "./parts";

export function OpenTableDialog({ club, onClose }: { club: ClubInfo; onClose(): void }) {
  return (
    <Dialog title="New game" onClose={onClose}>
      <p class="soft">Choose a battle. Any member can then take the other seat from this page.</p>
      {battles().map(({ id, title }) => (
        <a key={id} class="button" href={`/new/${encodeURIComponent(id)}?club=${club.id}`}>
          {title}
        </a>
      ))}
    </Dialog>
  );
}

function ChallengeForm({ club, names, chosen }: { club: ClubInfo; names: readonly string[]; chosen: string }) {
  const [opponent, setOpponent] = useState(chosen || names[0]);
  const [battle, setBattle] = useState(battles()[0]);
  const [sideIndex, setSideIndex] = useState(0);
  const [chosenOptions, setOptions] = useState<JsonObject>();
  const options = chosenOptions ?? (battle ? allOptions(battle, battle.presets[0]?.options) : {});
  const goalOf = useGoals(battle, options);
  const [clock, setClock] = useState<Clock>();
  const { busy, failure, run } = useTask();
  const send = async () => {
    const side = battle?.sides[sideIndex]?.id ?? "";
    const game = { scenario: battle?.id, options, clock };
    const match = await clubs.challenge(club.id, { opponent, side, game });
    // The challenge stands even if this fails, and the match's page offers the seat again.
    await takeSeat(match, side, "").finally(() => navigate(`/m/${match.id}`));
  };
  return (
    <form class="stack" onSubmit={submitting(() => run(send))}>
      <label class="field">
        <span class="caption">Opponent</span>
        <select class="input" value={opponent} onChange={(event) => setOpponent(event.currentTarget.value)}>
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <Choices
        legend="Battle"
        choices={battles().map((value) => ({ value, label: value.title }))}
        value={battle}
        onChange={(picked) => {
          setBattle(picked);
          setOptions(undefined);
        }}
      />
      <Choices
        legend="Your side"
        choices={battle?.sides.map(({ id, name }, value) => ({ value, label: name, note: goalOf(id) })) ?? []}
        value={sideIndex}
        onChange={setSideIndex}
      />
      {battle && <RulesChoice scenario={battle} options={options} onChange={setOptions} />}
      <ClockChoice clock={clock} onChange={setClock} />
      <FormFailure failure={failure} />
      <Button type="submit" kind="primary" disabled={busy}>
        Send the challenge
      </Button>
    </form>
  );
}

export function ChallengeDialog({ club, opponent, onClose }: { club: ClubInfo; opponent: string; onClose(): void }) {
  const roll = useLoaded(() => clubs.members(club.id), [club.id]);
  const names = roll.value?.members.map(({ name }) => name).filter((name) => name !== me.value.name);
  return (
    <Dialog title="Challenge a member" onClose={onClose}>
      {!names && <InlinePending of={roll} />}
      {names?.length === 0 && <p>You are the only member so far. Invite somebody from the Members tab.</p>}
      {names && names.length > 0 && <ChallengeForm club={club} names={names} chosen={opponent} />}
    </Dialog>
  );
}
