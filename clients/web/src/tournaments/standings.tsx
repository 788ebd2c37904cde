import type { ComponentChildren } from "preact";
import { DownloadLink } from "../accounts/download-link";
import { FormFailure } from "../app/forms";
import { useTask } from "../app/loading";
import { Section } from "../clubs/parts";
import { TieBreak, type Tournament, type Tournament_Line } from "../gen/bivouac/v1/tournaments_pb";
import { counted } from "../lobby/match-info";
import { tournaments } from "./api";
import { nameOf, pointsInWords } from "./tournament-info";

const tieBreaks = new Map([
  [TieBreak.HEAD_TO_HEAD, ["H2H", "head-to-head: points against the others who are tied, if all of them have met"]],
  [TieBreak.BUCHHOLZ, ["Bh", "Buchholz: the sum of the opponents' points"]],
  [TieBreak.SONNEBORN_BERGER, ["SB", "Sonneborn-Berger: each opponent's points, times what was scored against them"]],
  [TieBreak.WINS, ["Wins", "games won"]],
]);

interface TableProps {
  tournament: Tournament;
  label: string;
  headings: ComponentChildren;
  cells(line: Tournament_Line): ComponentChildren;
  /** What stands before each name. */
  rank(line: Tournament_Line, index: number): number;
}

function PlayerTable({ tournament, label, headings, cells, rank }: TableProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
    <div class="score-sheet" tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="col">Player</th>
            {headings}
          </tr>
        </thead>
        <tbody>
          {tournament.standings.map((line, index) => {
            const entrant = tournament.entrants[line.entrant - 1];
            return (
              <tr key={line.entrant} class={entrant?.you ? "mine" : undefined}>
                <th scope="row">
                  <span class="place soft">{rank(line, index)}</span> <bdi>{entrant?.name}</bdi>
                  {entrant?.withdrawn && <span class="soft small"> (withdrawn)</span>}
                </th>
                {cells(line)}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Sheets({ tournament: { id, settings } }: { tournament: Tournament }) {
  const { failure, run } = useTask();
  const link = (sheet: string, label: string) => {
    const name = `${settings?.name} ${sheet}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
    return (
      <DownloadLink compact route={tournaments.csvRoute(id, sheet)} name={`${name}.csv`} run={run}>
        {label}
      </DownloadLink>
    );
  };
  return (
    <>
      <div class="row">
        {link("standings", "Standings as CSV")}
        {link("games", "Games as CSV")}
      </div>
      <FormFailure failure={failure} />
    </>
  );
}

export function Standings({ tournament }: { tournament: Tournament }) {
  const order = tournament.tieBreaks.map((kind) => tieBreaks.get(kind) ?? []);
  const headings = ["Points", "W–D–L", ...order.map(([short]) => short)];
  return (
    <Section title="Standings">
      <PlayerTable
        tournament={tournament}
        label="Standings"
        rank={({ place }) => place}
        headings={headings.map((heading) => (
          <th key={heading} scope="col">
            {heading}
          </th>
        ))}
        cells={(line) => (
          <>
            <td>
              <b>{pointsInWords(line.points)}</b>
            </td>
            <td>
              {line.wins}–{line.draws}–{line.losses}
              {line.byes > 0 && <span class="soft small"> + {counted(line.byes, "bye")}</span>}
            </td>
            {line.tieBreaks.map((value, index) => (
              <td key={tournament.tieBreaks[index]} class="soft">
                {pointsInWords(value)}
              </td>
            ))}
          </>
        )}
      />
      <details class="small">
        <summary>How ties are broken</summary>
        <ol>
          {order.map(([short, meaning]) => (
            <li key={short}>
              <b>{short}</b> is {meaning}.
            </li>
          ))}
        </ol>
        <p>
          A bye counts as an opponent with one's own points. Those who are still tied share the place. Those who
          withdraw are ranked last.
        </p>
      </details>
      <Sheets tournament={tournament} />
    </Section>
  );
}

export function CrossTable({ tournament }: { tournament: Tournament }) {
  const cell = (line: Tournament_Line, { entrant }: Tournament_Line) => {
    const meeting = line.meetings.find(({ opponent }) => opponent === entrant);
    return (
      <td key={entrant} class={entrant === line.entrant ? "self" : undefined}>
        {meeting && pointsInWords(meeting.points)}
      </td>
    );
  };
  return (
    <Section title="Cross-table">
      <PlayerTable
        tournament={tournament}
        label="Each player's points against each other"
        rank={(_, index) => index + 1}
        headings={tournament.standings.map(({ entrant }, index) => (
          <th key={entrant} scope="col" title={nameOf(tournament, entrant)}>
            {index + 1}
            <span class="visually-hidden"> {nameOf(tournament, entrant)}</span>
          </th>
        ))}
        cells={(line) => tournament.standings.map((other) => cell(line, other))}
      />
    </Section>
  );
}
