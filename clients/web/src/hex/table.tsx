import type { GameApi, TableProps } from "../board/interface";
import { Button } from "../design/buttons";
import { confirmStep } from "../design/dialog";
import { useHotkey } from "../design/hotkeys";
import { announce, showRefusal } from "../design/notices";
import { Board } from "./board/board";
import { type Controller, useController } from "./controller";
import { endTurnOrder } from "./orders";
import { AttackDraft, MoveDraft } from "./panel/draft";
import { Warnings } from "./panel/odds";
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

async function endTurn(gameApi: GameApi<HexMessages>, inTeam: boolean): Promise<void> {
  const { value, refusal } = await gameApi.preview(endTurnOrder());
  if (refusal) return showRefusal(refusal);
  const body = (
    <div class="stack">
      <Warnings reasons={value.warnings} unlinked />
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

function useKeys(controller: Controller, seated: boolean): void {
  const { active, draft, attacks, piece } = controller;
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
    ifSeated(({ key }) => controller.rotate(key === "[" ? -1 : 1)),
  );
  useHotkey("Escape", "Cancel the order, or deselect", piece && (() => controller.select(draft && piece.id)));
}

function Panel(props: Props & { controller: Controller }) {
  const { controller } = props;
  const { piece, draft, question } = controller;
  if (question) return <EvasionQuestion {...props} question={question} />;
  if (!piece) return <Situation {...props} />;
  if (!draft) return <UnitPanel {...props} piece={piece} />;
  if (draft.attack) return <AttackDraft controller={controller} piece={piece} attack={draft.attack} />;
  return <MoveDraft controller={controller} piece={piece} move={draft.move} facing={draft.facing} />;
}

export function Table(props: Props) {
  const { gameApi, sides, viewer } = props;
  const controller = useController(props);
  useKeys(controller, Boolean(gameApi));
  return props.frame({
    board: <Board {...props} controller={controller} />,
    panel: <Panel {...props} controller={controller} />,
    units: <Roster controller={controller} sides={sides} viewer={viewer} />,
    selected: controller.piece?.id,
    actions: controller.active && gameApi && (
      <>
        <Button hotkey="N" onClick={() => selectNext(controller)}>
          Next unit
        </Button>
        {phasesRemain(controller.view) && (
          <Button
            icon="skip"
            class="shrinks"
            title="End turn"
            disabled={controller.offline}
            onClick={() => endTurn(gameApi, Boolean(props.teammateOf))}
          >
            <span>End turn</span>
          </Button>
        )}
      </>
    ),
  });
}
