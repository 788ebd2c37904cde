// A side with several seats: whose pieces are whose, and who is ready.
import { useEffect, useMemo } from "preact/hooks";
import type { TeammateOf } from "../../board/interface";
import { Icon } from "../../design/icons";
import type { SeatInfo } from "../../gen/bivouac/v1/api_pb";
import { seatsOf } from "../../lobby/match-info";
import type { ConnectionState, MatchConnection } from "../state/connection";
import type { Snapshot } from "../state/snapshot";
import "./team.css";

export interface Team {
  seats: readonly SeatInfo[];
  /** The seat that is being played. */
  own: SeatInfo;
  /** The other seats that the game waits for. */
  busy: readonly SeatInfo[];
  teammateOf: TeammateOf;
}

/** Absent for a spectator, and for a side of one seat. */
export function useTeam(
  connection: MatchConnection,
  { info, seat, snapshots }: ConnectionState,
  snapshot?: Snapshot,
): Team | undefined {
  const seats = seatsOf(info, connection.side);
  const own = seats.find((one) => one.seat === seat);
  const teammateOf = useMemo(
    (): TeammateOf => (unit) => {
      const owner = seats.find(({ units }) => units.includes(unit)) ?? seats[0];
      return owner === own ? undefined : owner?.name;
    },
    [info, seat],
  );
  // Somebody with several seats is taken to the next that has work to do.
  const awaited = snapshots.at(-1)?.awaitedSeats ?? [];
  useEffect(() => {
    const next = seats.find((one) => one.yours && awaited.includes(one.seat));
    if (next && !awaited.includes(seat ?? "")) connection.moveTo(next.seat);
  }, [awaited.join()]);
  if (!own || seats.length < 2) return undefined;
  return {
    seats,
    own,
    teammateOf,
    busy: seats.filter((one) => one !== own && snapshot?.awaitedSeats.includes(one.seat)),
  };
}

function Teammate({ seat, snapshot, team }: { seat: SeatInfo; snapshot: Snapshot; team: Team }) {
  const inTurn = snapshot.awaited.includes(seat.side);
  const ready = inTurn && !snapshot.awaitedSeats.includes(seat.seat);
  const twice = team.seats.filter(({ name }) => name === seat.name).length > 1;
  return (
    <>
      {ready && <Icon name="check" />}
      <bdi>{seat.name}</bdi>
      {twice && ` ${team.seats.indexOf(seat) + 1}`}
      {inTurn && (
        <span class={ready ? "teammate-state ready" : "teammate-state"}> {ready ? "ready" : "not ready"}</span>
      )}
    </>
  );
}

export function TeamStrip({
  connection,
  team,
  snapshot,
}: {
  connection: MatchConnection;
  team: Team;
  snapshot: Snapshot;
}) {
  const several = team.seats.filter(({ yours }) => yours).length > 1;
  return (
    <ul class="team-strip" aria-label="Your team">
      {team.seats.map((seat) => (
        <li key={seat.seat} class={seat === team.own ? "own" : undefined}>
          {several && seat.yours ? (
            <button
              type="button"
              title="Play this seat"
              aria-pressed={seat === team.own}
              onClick={() => connection.moveTo(seat.seat)}
            >
              <Teammate seat={seat} snapshot={snapshot} team={team} />
            </button>
          ) : (
            <Teammate seat={seat} snapshot={snapshot} team={team} />
          )}
        </li>
      ))}
    </ul>
  );
}
