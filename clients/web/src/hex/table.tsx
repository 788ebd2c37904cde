import { FireButton, FirePanel } from "../board/fire/fire-panel";
import { type FireWithAll, useFireWithAll } from "../board/fire/fire-with-all";
import type { GameApi, TableProps } from "../board/interface";
import { Button } from "../design/buttons";
import { confirmStep } from "../design/dialog";
import { useHotkey } from "../design/hotkeys";
import { announce, Notice, showRefusal } from "../design/notices";
import { Board } from "./board/board";
import { type ChargesLeft, useCharges } from "./charges";
import { type Controller, useController } from "./controller";
import { MovesPanel, movableCommand } from "./moves/panel";
import { endTurnOrder } from "./orders";
import { Charges, KeepForCharges } from "./panel/charges";
import { AttackDraft } from "./panel/draft";
import { Warnings } from "./panel/odds";
import { PointedOdds, usePointedAttack } from "./panel/pointed-odds";
import { EvasionQuestion } from "./panel/question";
import { Roster } from "./panel/roster";
import { Situation } from "./panel/situation";
import { UnitPanel } from "./panel/unit";
import { phasesRemain } from "./status";
import { type HexMessages, pieceOf } from "./view";
import { placeName } from "./words";
import "./panel/panel.css";

type Props = TableProps<HexMessages>;

/** The one after `current`, going round; with none current, the first in that direction. */
function following<T>(items: readonly T[], current: T | undefined, backward: boolean): T | undefined {
  const index = current === undefined ? -1 : items.indexOf(current);
  return backward ? items.at(Math.max(index, 0) - 1) : items[(index + 1) % items.length];
}

function selectNext(controller: Controller, backward = false): void {
  const { view, piece } = controller;
  // The unit just used keeps its place in the round, though it may have nothing left to do.
  const ready = view.ready?.units.filter((unit) => !controller.teammateOf(unit)) ?? [];
  const round = [...new Set([...ready, piece?.id ?? []].flat())].sort((a, b) => a - b);
  const next = pieceOf(view, following(round, piece?.id, backward));
  if (!next) return;
  controller.select(next.id);
  announce(`${next.unit.name}, strength ${next.token.strength}, ${placeName(view, next.at)}`);
}

async function endTurn(gameApi: GameApi<HexMessages>, inTeam: boolean, unsent: string | undefined): Promise<void> {
  const { value, refusal } = await gameApi.preview(endTurnOrder());
  if (refusal) return showRefusal(refusal);
  const body = (
    <div class="stack">
      <Warnings reasons={value.warnings} unlinked />
      {unsent && <Notice tone="warning">{unsent}</Notice>}
      <p>
        {inTeam
          ? "You are then ready for every phase that is left. The turn ends when your team-mates are too."
          : "This passes every phase that is left."}
      </p>
    </div>
  );
  if (await confirmStep({ title: "End your turn?", body, action: "End turn", aboutPosition: true }))
    gameApi.submit(endTurnOrder());
}

/** Among several drawn moves it lets go of the unit first, so that one key does not rub them all out. */
function stepBack({ piece, draft, mover, select }: Controller): void {
  const plan = mover.drawing?.plan;
  if (plan && (!piece || (plan.groups.length === 0 && plan.chosen.every(({ unit }) => unit === piece.id))))
    mover.discard();
  else select(draft && piece?.id);
}

function useKeys(controller: Controller, seated: boolean): void {
  const { active, draft, attacks, piece, mover } = controller;
  const commander = movableCommand(controller, piece);
  const ifSeated = (action: (event: KeyboardEvent) => void) => (seated ? action : undefined);
  const nextTarget = ({ shiftKey }: KeyboardEvent) => {
    const attack = following(attacks, draft?.attack, shiftKey);
    if (attack) controller.browse({ attack });
  };
  useHotkey(
    "n",
    "Next unit that can act (with Shift, the one before)",
    ifSeated(({ shiftKey }) => active && selectNext(controller, shiftKey)),
  );
  useHotkey("t", "Next target, with its odds", ifSeated(nextTarget));
  useHotkey(
    ["[", "]"],
    "Turn left or right",
    ifSeated(({ key }) => mover.rotate(key === "[" ? -1 : 1)),
  );
  useHotkey("a", "Move all who can", mover.mayTakeAll ? () => mover.takeBody(0) : undefined);
  useHotkey("c", "Move this unit's whole command", commander && (() => mover.takeBody(commander.id)));
  useHotkey("Escape", "Cancel the order, or deselect", (piece || mover.drawing) && (() => stepBack(controller)));
}

function useFire(props: Props, { view, active, piece, mover, select }: Controller): FireWithAll {
  return useFireWithAll(props, {
    phase: [view.turn?.number, view.turn?.side, view.turn?.phase].join(),
    // Firing would end the movement that is being drawn.
    mayFire: active && !mover.drawing && Boolean(view.ready?.attackers.length),
    busy: piece !== undefined,
    putDown: () => select(undefined),
  });
}

function Panel(props: Props & { controller: Controller; fire: FireWithAll; charges: ChargesLeft }) {
  const { controller, fire, charges } = props;
  const pointed = usePointedAttack(controller);
  const { piece, draft, question, mover } = controller;
  if (question) return <EvasionQuestion {...props} question={question} />;
  if (fire.shown)
    return (
      <FirePanel fire={fire} noun="shot">
        <KeepForCharges fire={fire} charges={charges} />
      </FirePanel>
    );
  if (mover.drawing) return <MovesPanel controller={controller} drawing={mover.drawing} />;
  if (piece && pointed) return <PointedOdds controller={controller} piece={piece} attack={pointed} />;
  if (piece && draft)
    return (
      <>
        <AttackDraft controller={controller} piece={piece} attack={draft.attack} />
        {charges.running && <Charges {...props} />}
      </>
    );
  if (piece) return <UnitPanel {...props} piece={piece} />;
  // In a team, one seat's word does not end the Line phase.
  return <Situation {...props}>{!(charges.early && props.teammateOf) && <Charges {...props} />}</Situation>;
}

export function Table(props: Props) {
  const { gameApi, sides, viewer } = props;
  const controller = useController(props);
  const fire = useFire(props, controller);
  const charges = useCharges(props, controller, fire.shown && !fire.firing);
  useKeys(controller, Boolean(gameApi));
  const { drawing, mayTakeAll, takeBody } = controller.mover;
  const unsent = drawing?.preview?.body?.order && "You have drawn a move but not confirmed it. It will not be made.";
  return props.frame({
    board: <Board {...props} controller={controller} fire={fire} />,
    panel: <Panel {...props} controller={controller} fire={fire} charges={charges} />,
    units: <Roster controller={controller} sides={sides} viewer={viewer} />,
    // A phone shows the panel for a body too.
    selected: controller.piece?.id ?? (drawing && 0),
    asking: fire.shown ? fire.asked : undefined,
    unsent,
    actions: controller.active && gameApi && (
      <>
        <Button
          icon="next"
          class="shrinks"
          title="Next unit (N)"
          aria-keyshortcuts="N"
          onClick={() => selectNext(controller)}
        >
          <span>Next unit</span>
        </Button>
        {mayTakeAll && (
          <Button title="Move all (A)" aria-keyshortcuts="A" disabled={controller.offline} onClick={() => takeBody(0)}>
            Move all
          </Button>
        )}
        <FireButton fire={fire} />
        {phasesRemain(controller.view) && (
          <Button
            icon="skip"
            class="shrinks"
            title="End turn"
            disabled={controller.offline}
            onClick={() => endTurn(gameApi, Boolean(props.teammateOf), unsent)}
          >
            <span>End turn</span>
          </Button>
        )}
      </>
    ),
  });
}
