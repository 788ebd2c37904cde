import { useEffect, useState } from "preact/hooks";
import type { Status } from "../../board/interface";
import type { MatchConnection } from "./connection";
import { endPhase, preview } from "./game-api";

/** How the phase is ended, once the server has said whether the turn ends with it. Its last answer stands meanwhile. */
export function useEndPhase(connection: MatchConnection, ending: Status["endPhase"]): Status["endPhase"] {
  const { snapshots, online } = connection.state.value;
  const [endsTurn, setEndsTurn] = useState(false);
  const inDoubt = ending?.ifTurnEnds !== undefined;
  useEffect(() => {
    if (!inDoubt) return setEndsTurn(false);
    let wanted = true;
    preview(connection, endPhase).then(({ value }) => wanted && value && setEndsTurn(value.endsTurn));
    return () => {
      wanted = false;
    };
  }, [connection, inDoubt, online, snapshots.length]);
  return (endsTurn && ending?.ifTurnEnds) || ending;
}
