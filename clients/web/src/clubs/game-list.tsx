// Every game of a club, and who is holding each up.
import { useState } from "preact/hooks";
import { Button } from "../design/buttons";
import { Notice } from "../design/notices";
import { SideMark } from "../design/sides";
import { Stage } from "../gen/bivouac/v1/api_pb";
import type { ClubGame, ClubGame_HoldUp, ClubGames, ClubInfo } from "../gen/bivouac/v1/clubs_pb";
import { dateInWords, dayInWords } from "../lobby/clocks";
import { calledOff, counted, sidesOfMatch } from "../lobby/match-info";
import { clubs, type GameStage } from "./api";
import { InlinePending, Section } from "./parts";
import { usePolling } from "./polling";

const stages = [
  ["waiting", "Waiting for players"],
  ["running", "In play"],
  ["finished", "Finished"],
] as const;
type Depths = Record<GameStage, number>;

async function loadGames(id: string, depths: Depths) {
  const board = await clubs.board(id);
  const deepen = async (stage: GameStage) => {
    let page: Pick<ClubGames, "games" | "next"> = board[stage] ?? { games: [], next: "" };
    const games = [...page.games];
    for (let depth = 1; depth < depths[stage] && page.next; depth++) {
      page = await clubs.games(id, stage, page.next);
      games.push(...page.games);
    }
    // A game that moves between two requests can be on both pages.
    return { games: [...new Map(games.map((game) => [game.match?.id, game])).values()], more: page.next !== "" };
  };
  return { waiting: await deepen("waiting"), running: await deepen("running"), finished: await deepen("finished") };
}

function Waited({ since }: { since: bigint }) {
  const minutes = Math.floor((Date.now() - Number(since)) / 60_000);
  const hours = Math.floor(minutes / 60);
  const long = hours >= 48 ? counted(Math.floor(hours / 24), "day") : counted(hours, "hour");
  const moment = new Date(Number(since));
  return (
    <time class="soft" dateTime={moment.toISOString()} title={`Since ${dateInWords(since)}`}>
      for {hours > 0 ? long : minutes > 0 ? counted(minutes, "minute") : "under a minute"}
    </time>
  );
}

/** The people of one side, or all the open seats. */
function HoldUp({ waits }: { waits: readonly ClubGame_HoldUp[] }) {
  const [wait] = waits;
  if (!wait) return null;
  const names = waits.map(({ name, yours }) => (yours ? "you" : name)).join(", ");
  return (
    <p>
      {wait.name ? "Waiting on " : `${counted(waits.length, "seat")} open`}
      {wait.name && (
        <b>
          <bdi>{names}</bdi>
        </b>
      )}{" "}
      <Waited since={wait.since} />
      {wait.onHoliday && <span class="tag">On holiday</span>}
      {wait.deadline > 0 && <span class="soft small club-deadline">Out of time {dateInWords(wait.deadline)}</span>}
    </p>
  );
}

function Row({ game }: { game: ClubGame }) {
  const info = game.match;
  if (!info) return null;
  const sides = sidesOfMatch(info);
  const namesOn = (side: string) =>
    info.seats.flatMap((seat) => (seat.side === side ? [seat.name || "Open seat"] : [])).join(", ");
  const ended = info.stage === Stage.ENDED;
  const seating = info.stage === Stage.SEATING;
  const winner = info.outcome?.winner;
  const wanted = game.heldUpBy.some(({ yours }) => yours);
  const open = info.seats.some(({ yours }) => yours)
    ? []
    : info.seats.filter(({ invite, refusal }) => invite && !refusal);
  const when = ended
    ? dayInWords(game.endedAt)
    : seating
      ? "Not started"
      : info.turn > 0
        ? `Turn ${info.turn}`
        : "Opening";
  return (
    <li class="club-game">
      <div>
        <a class="club-game-title" href={`/m/${info.id}`}>
          {info.scenario?.title}
        </a>
        <p class="soft small">
          {when}
          {info.private && " · Players only"}
          {info.tournament && (
            <>
              {" "}
              · <a href={`/t/${info.tournament}`}>Tournament</a>
            </>
          )}
        </p>
      </div>
      <div>
        {sides.map((side) => (
          <p key={side.id}>
            <SideMark side={side} /> <span class="visually-hidden">{side.name}: </span>
            <bdi>{namesOn(side.id)}</bdi>
          </p>
        ))}
      </div>
      <div>
        {game.paused && <span class="tag">Paused</span>}
        {sides.map(({ id }) => (
          <HoldUp key={id} waits={game.heldUpBy.filter(({ name, side }) => name && side === id)} />
        ))}
        <HoldUp waits={game.heldUpBy.filter(({ name }) => !name)} />
        {ended && <b>{winner ? <bdi>{namesOn(winner)} won</bdi> : calledOff(info) ? "Not played" : "No winner"}</b>}
        {ended && <p class="soft small">{info.outcome?.summary}</p>}
      </div>
      <div class="row">
        {wanted && (
          <a class="button primary compact" href={`/m/${info.id}`}>
            {seating ? "Answer" : "Play"}
          </a>
        )}
        {open.map((seat) => (
          <a key={seat.seat} class="button compact" href={`/m/${info.id}#invite=${seat.invite}`}>
            Play as {seat.sideName}
            {!seat.captain && seat.commanders.length > 0 && `: ${seat.commanders.join(", ")}`}
          </a>
        ))}
      </div>
    </li>
  );
}

export function ClubGameList({ club }: { club: ClubInfo }) {
  const [depths, setDepths] = useState<Depths>({ waiting: 1, running: 1, finished: 1 });
  const loaded = usePolling(() => loadGames(club.id, depths), [club.id, club.role, depths]);
  const board = loaded.value;
  if (!board) return <InlinePending of={loaded} />;
  const shown = stages.filter(([stage]) => board[stage].games.length > 0 || board[stage].more);
  return (
    <>
      <div role="status" hidden={!loaded.error}>
        <Notice tone="warning">The server cannot be reached, so this list may be out of date.</Notice>
      </div>
      {shown.length === 0 && (
        <p class="empty">No games yet. {club.role && "Start one for any member to join, or challenge somebody."}</p>
      )}
      {shown.map(([stage, title]) => (
        <Section key={stage} title={title}>
          <ul class="club-rows">
            {board[stage].games.map((game) => (
              <Row key={game.match?.id} game={game} />
            ))}
          </ul>
          {board[stage].more && (
            <Button kind="quiet" onClick={() => setDepths({ ...depths, [stage]: depths[stage] + 1 })}>
              Show more
            </Button>
          )}
        </Section>
      ))}
    </>
  );
}
