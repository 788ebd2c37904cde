// Once the moving is over: each unit's most promising charge, so that putting one up takes a single press.
import { useMemo } from "preact/hooks";
import type { TableProps } from "../../board/interface";
import { usePreview } from "../../board/queries";
import { Button } from "../../design/buttons";
import { Phase } from "../../gen/bivouac/hex/v1/hex_pb";
import type { Controller } from "../controller";
import { actorOf, endTurnOrder } from "../orders";
import { type HexMessages, pieceOf } from "../view";
import { attackVerb, percent } from "../words";

export function Charges({ controller, gameApi, teammateOf }: TableProps<HexMessages> & { controller: Controller }) {
  const { view, active, mover, offline } = controller;
  const early = view.turn?.phase === Phase.LINE;
  // In a team the phase does not end at one seat's word.
  const wanted = active && mover.movable.length === 0 && !(early && teammateOf);
  const order = useMemo(() => (wanted ? endTurnOrder() : undefined), [wanted, view]);
  const previewed = usePreview(gameApi, order);
  const charges = (previewed?.order === order && previewed?.answer.value?.charges) || [];
  if (charges.length === 0) return null;
  const label = (unit: number | undefined) => pieceOf(view, unit)?.unit.label;
  return (
    <section class="stack hex-charges" aria-label="Charges">
      <p class="small">
        <b>Charges.</b>{" "}
        <span class="soft">{early ? "Picking one ends the Line phase." : "Pick one to see its odds."}</span>
      </p>
      <ul class="hex-choices">
        {charges.map((charge) => {
          const unit = charge.order && actorOf(charge.order);
          return (
            <li key={unit}>
              <Button compact disabled={offline} onClick={() => controller.putUp(charge, early)}>
                <span>
                  {label(unit)}: {attackVerb(charge).toLowerCase()} {label(charge.target)}
                </span>
                <b>{percent(charge.strike?.hitChance ?? 0)}</b>
              </Button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
