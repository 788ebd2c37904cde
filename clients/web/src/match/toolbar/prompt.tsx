import { logInFrom } from "../../app/page";
import { here } from "../../app/router";
import { me } from "../../app/session";
import { useStore } from "../../design/store";
import type { MatchInfo } from "../../gen/bivouac/v1/api_pb";
import { broadcastInWords } from "../../lobby/briefing";
import { listed } from "../../lobby/match-info";
import { Ticking } from "../layout/clocks";
import type { Team } from "../sidebar/team";
import type { ConnectionState } from "../state/connection";
import type { Snapshot } from "../state/snapshot";

/** A player who follows a notice's link in another browser lands here, and must not take it for their own screen. */
function Watching({ info }: { info: MatchInfo }) {
  const { account } = useStore(me);
  const lost = info.seats.find(({ takenFromYou }) => takenFromYou);
  return (
    <p class="watching small">
      <b>You are watching.</b> {info.broadcast && broadcastInWords(info.broadcast.delayTurns)}{" "}
      {lost && (
        <>
          Your seat has passed to <bdi>{lost.name}</bdi>.
        </>
      )}
      {!lost && !account && info.seats.some(({ bot }) => !bot) && (
        <span>
          If this is your game, <a href={logInFrom(here())}>log in to play</a>.
        </span>
      )}
    </p>
  );
}

export function CatchingUp({ missed, clockRuns }: { missed: boolean; clockRuns?: boolean }) {
  return (
    <p class="prompt">
      {missed ? "Catching up on what you missed, as your side saw it." : "Watching the enemy's turn."}
      {clockRuns && <b> Your clock is running.</b>}
    </p>
  );
}

export function Prompt({ snapshot, state, team }: { snapshot: Snapshot; state: ConnectionState; team?: Team }) {
  const { presence, info, skewMs, seat } = state;
  const watching = seat === undefined;
  const teammates = snapshot.awaitedSeats.includes(seat ?? "") ? [] : (team?.busy ?? []);
  const forTeammates = `You have nothing to do for now. Waiting for ${listed(teammates.map(({ name }) => name))}, on your side.`;
  const deadline = Number(presence?.questionDeadline ?? 0);
  return (
    <div class="prompt">
      <p aria-live="polite">
        {info.conduct?.pause ? "The game is paused." : teammates.length > 0 ? forTeammates : snapshot.prompt}
      </p>
      {deadline > 0 && (
        <p class="deadline">
          <Ticking down at={deadline - skewMs} /> left to answer
        </p>
      )}
      {watching && <Watching info={info} />}
    </div>
  );
}
