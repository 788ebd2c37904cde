import { useState } from "preact/hooks";
import { Field, Form } from "../accounts/fields";
import { Choices } from "../app/forms";
import { Dialog } from "../design/dialog";
import { useKept } from "../design/kept";
import { Notice } from "../design/notices";
import { GameResult } from "../gen/bivouac/v1/tournaments_pb";
import { type Shown, tournaments } from "./api";
import { gameInWords, myEntry, nameOf } from "./tournament-info";

/** Where a game is in its tournament. Each counts from 1. */
export interface Place {
  round: number;
  pairing: number;
  game: number;
}

export function RulingDialog({ tournament, changed, place, onClose }: Shown & { place: Place; onClose(): void }) {
  const [result, setResult] = useState(GameResult.UNSPECIFIED);
  const [note, setNote] = useKept(`ruling.${tournament.id}.${place.round}.${place.pairing}.${place.game}`, "");
  const game = tournament.rounds[place.round - 1]?.pairings[place.pairing - 1]?.games[place.game - 1];
  if (!game) return null;
  const corrects = game.result !== GameResult.UNSPECIFIED;
  const conceded = new Map([
    [game.first, GameResult.SECOND_WINS],
    [game.second, GameResult.FIRST_WINS],
  ]).get(myEntry(tournament)?.number ?? 0);
  const results = [
    { value: GameResult.FIRST_WINS, label: `${nameOf(tournament, game.first)} wins` },
    { value: GameResult.SECOND_WINS, label: `${nameOf(tournament, game.second)} wins` },
    { value: GameResult.DRAW, label: "Draw" },
    { value: GameResult.BOTH_LOSE, label: "Both lose" },
  ].filter(({ value }) => !conceded || value === conceded);
  const send = async () => {
    await tournaments.rule(tournament.id, { ...place, result, note });
    setNote(undefined);
    changed();
    onClose();
  };
  return (
    <Dialog title={corrects ? "Correct the result" : "Rule on the game"} onClose={onClose}>
      <p>
        {gameInWords(tournament, game)}.{" "}
        {corrects
          ? "A correction changes the standings, but not the game's own record, ratings or pairings already made."
          : "A ruling ends the game."}
      </p>
      {conceded && (
        <Notice>This is your own game, so you can only concede it. Another organiser can rule on it.</Notice>
      )}
      <Form action="Give the ruling" kind="primary" send={send}>
        <Choices legend="Result" choices={results} value={result} onChange={setResult} />
        <Field
          optional
          label="Reason (optional)"
          hint="It goes in the log, for all to see."
          value={note}
          onInput={setNote}
        />
      </Form>
    </Dialog>
  );
}
