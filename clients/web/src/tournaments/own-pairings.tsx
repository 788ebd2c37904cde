import { useState } from "preact/hooks";
import { Form } from "../accounts/fields";
import type { Tournament, Tournament_Round } from "../gen/bivouac/v1/tournaments_pb";
import { listed } from "../lobby/match-info";
import { tournaments } from "./api";
import { PersonSelect } from "./fields";
import { nameOf, remaining } from "./tournament-info";

interface Props {
  tournament: Tournament;
  round: Tournament_Round;
  saved(): void;
}

export function OwnPairingsForm({ tournament, round, saved }: Props) {
  const names = remaining(tournament).map(({ name }) => name);
  // Two in a row are a pairing.
  const [chosen, setChosen] = useState<Partial<Record<number, string>>>({
    ...round.pairings.flatMap(({ games }) => games.map(({ first }) => nameOf(tournament, first))),
  });
  const pairs = Array.from({ length: Math.floor(names.length / 2) }, (_, index) => ({
    index,
    first: chosen[2 * index] ?? "",
    second: chosen[2 * index + 1] ?? "",
  }));
  const whole = pairs.filter(({ first, second }) => first && second).map(({ first, second }) => ({ first, second }));
  const left = names.filter((name) => !whole.some(({ first, second }) => name === first || name === second));
  const select = (slot: number, label: string) => (
    <PersonSelect
      label={label}
      names={names.filter((name) => name === chosen[slot] || !Object.values(chosen).includes(name))}
      value={chosen[slot] ?? ""}
      onChange={(name) => setChosen({ ...chosen, [slot]: name })}
    />
  );
  if (pairs.length === 0) return <p>There must be two entrants first.</p>;
  return (
    <Form
      action="Save the pairings"
      kind="primary"
      send={() => tournaments.pair(tournament.id, round.number, whole).then(saved)}
    >
      {pairs.map(({ index }) => (
        <div key={index} class="own-pairing">
          {select(2 * index, `Pairing ${index + 1}, first player`)} v
          {select(2 * index + 1, `Pairing ${index + 1}, second player`)}
        </div>
      ))}
      <p class="soft small">
        {left.length > 0 && `Left with a bye: ${listed(left)}. `}A round that is due starts as soon as it is paired.
      </p>
    </Form>
  );
}
