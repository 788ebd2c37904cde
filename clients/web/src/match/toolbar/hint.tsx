import { useEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../../design/buttons";
import { announce } from "../../design/notices";
import type { Order } from "../../gen/bivouac/v1/game_pb";
import type { MatchConnection } from "../state/connection";
import { ownOrder, sendOrder } from "../state/game-api";
import type { Snapshot } from "../state/snapshot";
import { confirmEndPhase } from "./orders";

interface Props {
  connection: MatchConnection;
  order: Order;
  snapshot: Snapshot;
  unsent?: string;
  onClose(): void;
}

export function Hint({ connection, order, snapshot, unsent, onClose }: Props) {
  const { game, viewpoint } = connection;
  const banner = useRef<HTMLDivElement>(null);
  const own = ownOrder(connection, order);
  const text = own ? game.describe(own, snapshot.view, viewpoint) : "End the phase.";
  const ender = order.kind.case === "endPhase" && game.status(snapshot.view, viewpoint).endPhase;
  const follow = () => (ender ? confirmEndPhase(connection, ender, unsent) : sendOrder(connection, order));
  useEffect(() => {
    announce(`Hint: ${text}`);
    banner.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [order]);
  return (
    <div ref={banner} class="banner hint">
      <p>
        <b>Hint:</b> {text}
      </p>
      <Button compact kind="primary" hotkey="Enter" onClick={follow}>
        Do it
      </Button>
      <IconButton compact icon="close" label="Dismiss the hint" onClick={onClose} />
    </div>
  );
}
