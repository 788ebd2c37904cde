import { useState } from "preact/hooks";
import { Choices } from "../app/forms";
import { Section } from "../clubs/parts";
import { Button } from "../design/buttons";
import { SideMark, sidesOf } from "../design/sides";
import { Stage } from "../gen/bivouac/v1/api_pb";
import {
  GameResult,
  type Tournament,
  type Tournament_Game,
  type Tournament_Round,
  TournamentStage,
} from "../gen/bivouac/v1/tournaments_pb";
import { byCorrespondence, dateInWords } from "../lobby/clocks";
import { counted, listed } from "../lobby/match-info";
import type { Shown } from "./api";
import { type Place, RulingDialog } from "./ruling";
import {
  gameInWords,
  gamesOf,
  myEntry,
  nameOf,
  nextRound,
  roundInPlay,
  scores,
  startedRounds,
  startInWords,
} from "./tournament-info";

function Opponents({ tournament, game }: { tournament: Tournament; game: Tournament_Game }) {
  const [first, second] = sidesOf(tournament.scenario?.sides ?? []);
  return (
    <span class="opponents">
      <span>
        <SideMark side={first} /> <span class="visually-hidden">{first.name}: </span>
        <bdi>{nameOf(tournament, game.first)}</bdi>
      </span>
      <b>{scores.get(game.result) ?? "v"}</b>
      <span>
        <SideMark side={second} /> <span class="visually-hidden">{second.name}: </span>
        <bdi>{nameOf(tournament, game.second)}</bdi>
      </span>
    </span>
  );
}

function GameLink({ tournament, game }: { tournament: Tournament; game: Tournament_Game }) {
  if (!game.match) return null;
  const me = myEntry(tournament)?.number;
  const open = game.result === GameResult.UNSPECIFIED && game.stage !== Stage.ENDED;
  const mine = game.first === me || game.second === me;
  return (
    <a class="button compact quiet" href={`/m/${game.match}`}>
      {open && mine ? "Play" : open ? "Watch" : "View"}
    </a>
  );
}

function Pairings({ tournament, changed, round }: Shown & { round: Tournament_Round }) {
  const [ruling, setRuling] = useState<Place>();
  const rules = tournament.youOrganise && round.started && tournament.stage !== TournamentStage.CALLED_OFF;
  return (
    <>
      <ul class="club-rows pairings" aria-label={`Pairings of round ${round.number}`}>
        {round.pairings.map(({ games }, pairing) => (
          <li key={games[0]?.first}>
            {games.map((game, index) => (
              <div key={game.first} class="pairing-game">
                <div>
                  <Opponents tournament={tournament} game={game} />
                  {round.started && (
                    <p class="soft small">
                      {gameInWords(tournament, game)} {game.needsRuling && <span class="tag lit">Needs a ruling</span>}
                    </p>
                  )}
                </div>
                <GameLink tournament={tournament} game={game} />
                {rules && (
                  <Button
                    compact
                    kind={game.needsRuling ? undefined : "quiet"}
                    onClick={() => setRuling({ round: round.number, pairing: pairing + 1, game: index + 1 })}
                  >
                    {game.result === GameResult.UNSPECIFIED ? "Rule on it" : "Correct"}
                  </Button>
                )}
              </div>
            ))}
          </li>
        ))}
      </ul>
      {ruling && (
        <RulingDialog tournament={tournament} changed={changed} place={ruling} onClose={() => setRuling(undefined)} />
      )}
    </>
  );
}

function timesInWords(tournament: Tournament, round: Tournament_Round): string {
  const deadline = round.deadline ? ` Deadline: ${dateInWords(round.deadline)}.` : "";
  return (round.started ? `Started ${dateInWords(round.startsAt)}.` : startInWords(tournament, round)) + deadline;
}

export function Rounds({ tournament, changed }: Shown) {
  const [chosen, setChosen] = useState<number>();
  const round = tournament.rounds[(chosen ?? Math.max(1, startedRounds(tournament).length)) - 1];
  if (!round) return null;
  const numbers = tournament.rounds.map(({ number, started }) => ({ value: number, label: started ? number : "Next" }));
  return (
    <Section title={`Round ${round.number}`}>
      {numbers.length > 1 && (
        <Choices strip legend="Round" choices={numbers} value={round.number} onChange={setChosen} />
      )}
      <p class="soft">{timesInWords(tournament, round)}</p>
      {round.pairings.length > 0 && (
        <>
          <Pairings tournament={tournament} changed={changed} round={round} />
          <p class="row soft small">
            {sidesOf(tournament.scenario?.sides ?? []).map((side) => (
              <span key={side.id}>
                <SideMark side={side} /> {side.name}
              </span>
            ))}
          </p>
        </>
      )}
      {round.byes.length > 0 && (
        <p>
          Bye ({counted(tournament.settings?.byePoints ?? 0, "point")}):{" "}
          <bdi>{listed(round.byes.map((number) => nameOf(tournament, number)))}</bdi>
        </p>
      )}
    </Section>
  );
}

export function MyGames({ tournament }: { tournament: Tournament }) {
  const me = myEntry(tournament);
  const round = roundInPlay(tournament);
  if (!me || me.withdrawn || !round) return null;
  const games = gamesOf(round).filter(({ first, second }) => first === me.number || second === me.number);
  const sides = sidesOf(tournament.scenario?.sides ?? []);
  const clock = tournament.settings?.clock;
  const unseated = games.some(({ absent }) => absent.includes(me.number));
  return (
    <Section title={`Your games in round ${round.number}`}>
      {games.length === 0 && (
        <p>
          {round.byes.includes(me.number)
            ? "You have a bye."
            : nextRound(tournament)
              ? "You join in the next round."
              : "You have no game in this round, which is the last."}
        </p>
      )}
      <ul class="club-columns my-pairing">
        {games.map((game) => {
          const [side, opponent] = game.first === me.number ? [sides[0], game.second] : [sides[1], game.first];
          const absent = game.absent.includes(me.number);
          const due = absent || game.awaited.includes(me.number);
          return (
            <li key={game.first} class="card club-line">
              <div>
                <h3>
                  <SideMark side={side} /> {side.name}, against <bdi>{nameOf(tournament, opponent)}</bdi>
                </h3>
                <p class="soft">{gameInWords(tournament, game)}</p>
              </div>
              {game.match && (
                <a class={due ? "button primary" : "button"} href={`/m/${game.match}`}>
                  {absent ? "Take your seat" : due ? "Your turn" : "Open"}
                </a>
              )}
            </li>
          );
        })}
      </ul>
      {unseated && (
        <p class="soft">
          Take your seat in both games by {dateInWords(round.deadline)}, and finish them by then.
          {clock && !byCorrespondence(clock) && " The clock starts once you are both seated, so open one at a time."}
        </p>
      )}
    </Section>
  );
}
