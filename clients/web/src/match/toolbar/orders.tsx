// The orders that both games share, and the hint.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Status } from "../../board/interface";
import { Button } from "../../design/buttons";
import { confirmStep } from "../../design/dialog";
import { useHotkey } from "../../design/hotkeys";
import { Notice, type Refusal, showRefusal } from "../../design/notices";
import type { Order } from "../../gen/bivouac/v1/game_pb";
import { listed } from "../../lobby/match-info";
import type { Team } from "../sidebar/team";
import type { MatchConnection } from "../state/connection";
import { useEndPhase } from "../state/end-phase";
import { askHint, endForAll, endPhase, notReady, preview, resign, sendOrder, undo } from "../state/game-api";

export async function confirmEndPhase(
  connection: MatchConnection,
  { label, warning }: NonNullable<Status["endPhase"]>,
  unsent: string | undefined,
): Promise<void> {
  const { game } = connection;
  const { value: previewed, refusal } = game.warnings ? await preview(connection, endPhase) : {};
  // The connection may be back by now, but the warnings have not been seen.
  if (refusal?.code === "offline") return showRefusal(refusal);
  const warnings: Refusal[] = [
    ...((previewed && game.warnings?.(previewed)) ?? []),
    ...[warning, unsent].flatMap((message) => (message ? [{ message }] : [])),
  ];
  const body = (
    <div class="stack">
      {warnings.map(({ message, rule }) => (
        <Notice key={message} tone="warning" rule={rule}>
          {message}
        </Notice>
      ))}
    </div>
  );
  const question = { title: `${label}?`, body, action: label, aboutPosition: true };
  if (warnings.length === 0 || (await confirmStep(question))) await sendOrder(connection, endPhase);
}

async function confirmEndForAll(
  connection: MatchConnection,
  { busy }: Team,
  unsent: string | undefined,
): Promise<void> {
  const body = (
    <div class="stack">
      <p>
        <bdi>{listed(busy.map(({ name }) => name))}</bdi> may still have orders to give, and will lose the chance.
      </p>
      {unsent && <Notice tone="warning">{unsent}</Notice>}
    </div>
  );
  if (await confirmStep({ title: "End the phase for everyone?", body, action: "End it for all", aboutPosition: true }))
    await sendOrder(connection, endForAll);
}

export async function confirmResign(connection: MatchConnection): Promise<void> {
  const body = "Your opponent wins at once. This cannot be undone.";
  if (await confirmStep({ title: "Resign the game?", body, action: "Resign", danger: true }))
    await sendOrder(connection, resign);
}

/** Runs one action at a time, so that a second press while the first is on its way does nothing. */
function useOneAtATime(): [boolean, (action: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const run = (action: () => Promise<unknown>) => {
    if (busy) return;
    setBusy(true);
    action().finally(() => setBusy(false));
  };
  return [busy, run];
}

interface Props {
  connection: MatchConnection;
  status: Status;
  awaited: boolean;
  online: boolean;
  unsent?: string;
  /** Present while a team is in a phase of its own. */
  team?: Team;
  /** The side's last step is this seat's. */
  ownStep: boolean;
  /** Absent unless the opponent is a bot. */
  onHint?(order: Order): void;
  /** The board's own buttons. */
  children: ComponentChildren;
}

export function Orders({ connection, status, awaited, online, unsent, team, ownStep, onHint, children }: Props) {
  const [ending, runEnding] = useOneAtATime();
  const [thinking, runHint] = useOneAtATime();
  const others = team !== undefined && team.busy.length > 0;
  const ender = useEndPhase(
    connection,
    awaited ? status.endPhase && (others ? { label: "Ready" } : status.endPhase) : undefined,
  );
  const acting = awaited && online;
  const end = acting && ender ? () => runEnding(() => confirmEndPhase(connection, ender, unsent)) : undefined;
  const takeBack = acting && status.canUndo && ownStep ? () => sendOrder(connection, undo) : undefined;
  const fetchHint = async () => {
    const asked = connection.state.value.snapshots.length;
    const { value, refusal } = await askHint(connection);
    if (refusal) showRefusal(refusal);
    else if (asked === connection.state.value.snapshots.length) onHint?.(value);
  };
  const hint = acting && onHint ? () => runHint(fetchHint) : undefined;
  useHotkey("e", "End the phase", end);
  useHotkey("u", "Undo", acting && status.canUndo !== undefined ? () => sendOrder(connection, undo) : undefined);
  useHotkey("h", "Hint, against a bot", hint);
  return (
    <div class="orders">
      {children}
      {onHint && (
        <Button icon="hint" title="Hint (H)" class="shrinks" disabled={!hint} aria-busy={thinking} onClick={hint}>
          <span>Hint</span>
        </Button>
      )}
      {status.canUndo !== undefined && (
        <Button icon="undo" title="Undo (U)" class="shrinks" disabled={!takeBack} onClick={takeBack}>
          <span>Undo</span>
        </Button>
      )}
      {others && team.own.captain && (
        <Button
          icon="people"
          title="End for all"
          disabled={!online}
          class="shrinks"
          onClick={() => runEnding(() => confirmEndForAll(connection, team, unsent))}
        >
          <span>End for all</span>
        </Button>
      )}
      {team && !awaited && (
        <Button disabled={!online} onClick={() => sendOrder(connection, notReady)}>
          Not ready
        </Button>
      )}
      {ender && (
        <Button kind="primary" class="end-phase" hotkey="E" aria-busy={ending} disabled={!end} onClick={end}>
          {ender.label}
        </Button>
      )}
    </div>
  );
}
