import { useEffect } from "preact/hooks";
import { Button, IconButton } from "../../design/buttons";
import { announce } from "../../design/notices";
import type { Order } from "../../gen/bivouac/v1/game_pb";
import { broadcastInWords } from "../../lobby/briefing";
import { listed } from "../../lobby/match-info";
import { Ticking } from "../layout/clocks";
import type { Team } from "../sidebar/team";
import type { ConnectionState, MatchConnection } from "../state/connection";
import { ownOrder, sendOrder } from "../state/game-api";
import type { Snapshot } from "../state/snapshot";

export function Hint({
  connection,
  order,
  snapshot,
  onClose,
}: {
  connection: MatchConnection;
  order: Order;
  snapshot: Snapshot;
  onClose(): void;
}) {
  const own = ownOrder(connection, order);
  const text = own ? connection.game.describe(own, snapshot.view, connection.viewpoint) : "End the phase.";
  useEffect(() => announce(`Hint: ${text}`), [order]);
  return (
    <div class="banner hint">
      <p>
        <b>Hint:</b> {text}
      </p>
      <Button compact kind="primary" onClick={() => sendOrder(connection, order)}>
        Do it
      </Button>
      <IconButton compact icon="close" label="Dismiss the hint" onClick={onClose} />
    </div>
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
      {watching && info.broadcast && <p class="soft small">{broadcastInWords(info.broadcast.delayTurns)}</p>}
    </div>
  );
}
