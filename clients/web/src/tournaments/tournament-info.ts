// What a Tournament says, in the forms that its pages want.
import { Stage } from "../gen/bivouac/v1/api_pb";
import {
  GameResult,
  ResultCause,
  RoundPace,
  type Tournament,
  type Tournament_Game,
  type Tournament_Round,
  TournamentFormat,
  TournamentStage,
} from "../gen/bivouac/v1/tournaments_pb";
import { dateInWords } from "../lobby/clocks";
import { counted, listed } from "../lobby/match-info";

export const formats = [
  {
    value: TournamentFormat.ROUND_ROBIN,
    label: "Round robin",
    note: "Everyone meets everyone else. Up to 24 players.",
  },
  {
    value: TournamentFormat.SWISS,
    label: "Swiss",
    note: "A set number of rounds, in which those with like scores meet. Up to 64 players.",
  },
  {
    value: TournamentFormat.OWN_PAIRINGS,
    label: "Own pairings",
    note: "An organiser says who meets whom in each round.",
  },
];

export function formatName(format: TournamentFormat | undefined): string {
  return formats.find(({ value }) => value === format)?.label ?? "";
}

export function stageInWords(stage: TournamentStage, round: number, rounds: number): string {
  if (stage === TournamentStage.ENTRIES) return "Taking entries";
  if (stage === TournamentStage.RUNNING) return `Round ${round} of ${rounds}`;
  return stage === TournamentStage.FINISHED ? "Finished" : "Called off";
}

/** All who are in the standings. */
export function fieldInWords(staying: number, withdrawn: number): string {
  return counted(staying + withdrawn, "player") + (withdrawn > 0 ? `, ${withdrawn} withdrawn` : "");
}

export function isOver({ stage }: { stage: TournamentStage }): boolean {
  return stage === TournamentStage.FINISHED || stage === TournamentStage.CALLED_OFF;
}

export const nameOf = ({ entrants }: Tournament, number: number) => entrants[number - 1]?.name ?? "";
export const remaining = ({ entrants }: Tournament) => entrants.filter(({ withdrawn }) => !withdrawn);
export const myEntry = ({ entrants }: Tournament) => entrants.find(({ you }) => you);
export const startedRounds = ({ rounds }: Tournament) => rounds.filter(({ started }) => started);
export const nextRound = ({ rounds }: Tournament) => rounds.find(({ started }) => !started);
export const gamesOf = ({ pairings }: Tournament_Round) => pairings.flatMap(({ games }) => games);

export function roundInPlay(tournament: Tournament): Tournament_Round | undefined {
  return isOver(tournament) ? undefined : tournament.rounds.find(({ started, decided }) => started && !decided);
}

const fractions = ["", "¼", "½", "¾"];

export function pointsInWords(points: number): string {
  const fraction = fractions[(points % 1) * 4] ?? "";
  return points < 1 && fraction ? fraction : `${Math.floor(points)}${fraction}`;
}

export const scores = new Map([
  [GameResult.FIRST_WINS, "1–0"],
  [GameResult.SECOND_WINS, "0–1"],
  [GameResult.DRAW, "½–½"],
  [GameResult.BOTH_LOSE, "0–0"],
]);

const causes = new Map([
  [ResultCause.NO_SHOW, "by forfeit"],
  [ResultCause.WITHDRAWAL, "by withdrawal"],
  [ResultCause.RULING, "by a ruling"],
]);

export function gameInWords(tournament: Tournament, game: Tournament_Game): string {
  const names = (numbers: readonly number[]) => listed(numbers.map((number) => nameOf(tournament, number)));
  if (game.result !== GameResult.UNSPECIFIED) {
    const outcomes = new Map([
      [GameResult.FIRST_WINS, `${names([game.first])} won`],
      [GameResult.SECOND_WINS, `${names([game.second])} won`],
      [GameResult.DRAW, "Drawn"],
    ]);
    return `${outcomes.get(game.result) ?? "Both lost"} ${causes.get(game.cause) ?? ""}`.trim();
  }
  if (game.stage === Stage.ENDED) return "Ended with no result";
  if (game.stage === Stage.PLAYING) return game.awaited.length > 0 ? `${names(game.awaited)} to move` : "In play";
  return game.absent.length === 1 ? `Waiting for ${names(game.absent)} to sit down` : "Nobody has sat down";
}

/** When a round that has not started will. */
export function startInWords({ settings, rounds }: Tournament, round: Tournament_Round): string {
  const unpaired = settings?.format === TournamentFormat.OWN_PAIRINGS && round.pairings.length === 0;
  const proviso = unpaired ? ", once it has been paired" : "";
  if (round.startsAt) return `Round ${round.number} starts on ${dateInWords(round.startsAt)}${proviso}.`;
  if (round.number === 1 || settings?.pace === RoundPace.BY_HAND) {
    return `An organiser will ${unpaired ? "pair and " : ""}start round ${round.number}.`;
  }
  if (unpaired && settings.pace === RoundPace.AT_ONCE && rounds[round.number - 2]?.decided) {
    return `Round ${round.number} starts as soon as an organiser has paired it.`;
  }
  const when = settings?.pace === RoundPace.AT_DEADLINE ? "at the deadline of" : "after the last result of";
  return `Round ${round.number} starts ${when} round ${round.number - 1}${proviso}.`;
}
