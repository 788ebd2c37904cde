import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { TableProps } from "../../board/interface";
import { usePreview } from "../../board/queries";
import { Button } from "../../design/buttons";
import { RuleLink } from "../../design/rule-link";
import type { Question } from "../../gen/bivouac/hex/v1/hex_pb";
import type { Controller } from "../controller";
import { cellName, sameCell } from "../geometry";
import { answerOrder } from "../orders";
import { type HexMessages, pieceOf } from "../view";
import { directionName, percent, placeName, tenths } from "../words";
import { Warnings } from "./odds";

type Props = TableProps<HexMessages> & { controller: Controller; question: Question };

/** A charged rider's choice (H32). */
export function EvasionQuestion({ controller, question, gameApi }: Props) {
  const { view, refuge, offline } = controller;
  const standing = useMemo(() => answerOrder(), [question]);
  const attack = usePreview(gameApi, standing)?.answer.value?.attack;
  const section = useRef<HTMLElement>(null);
  // The section and not a button, so that a key meant for something else gives no answer.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("input, textarea")) section.current?.focus();
  }, [question]);
  const [charger, target] = [pieceOf(view, question.charger), pieceOf(view, question.target)];
  if (!charger || !target) return null;
  return (
    <section ref={section} class="hex-question stack" tabIndex={-1} aria-label="Evade or stand?">
      <h3>
        {charger.unit.name} is charging {target.unit.name} <RuleLink rule="H17" />
      </h3>
      {refuge && <p class="small">Select that hex again, or its button, to evade there.</p>}
      <ul class="hex-choices">
        {question.hexes.map((hex) => (
          <li key={cellName(hex)}>
            <Button
              compact
              kind={sameCell(hex, refuge) ? "primary" : undefined}
              disabled={offline}
              onClick={() => controller.answer(hex)}
            >
              Evade {directionName(target.at, hex)}: {placeName(view, hex)}
            </Button>
          </li>
        ))}
        <li>
          <Button compact disabled={offline} onClick={() => controller.answer()}>
            Stand and fight
          </Button>
        </li>
      </ul>
      <Warnings reasons={attack?.warnings ?? []} />
      {attack && (
        <p class="small">
          If you stand, expect to lose <b>{tenths(attack.expectedLoss)}</b> ({percent(attack.breakChance)} to break) and
          the charger <b>{tenths(attack.ownExpectedLoss)}</b> ({percent(attack.ownBreakChance)} to break).
        </p>
      )}
      <p class="small soft">With no answer in time, it evades to the first of these.</p>
    </section>
  );
}
