// An order that is about to be given: what it would do, and the button that gives it.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../../design/buttons";
import { Icon } from "../../design/icons";
import type { AttackOffer, Facing, MoveOffer } from "../../gen/bivouac/hex/v1/hex_pb";
import type { Controller } from "../controller";
import { cellName, degreesOf, facings, sameCell, turned } from "../geometry";
import { type Piece, pieceOf } from "../view";
import { attackVerb, facingName, placeName } from "../words";
import { AttackOdds, Warnings } from "./odds";

interface FacingProps {
  current: Facing;
  disabled?: boolean;
  onPick(facing: Facing): void;
}

export function FacingChoice({ current, disabled, onPick }: FacingProps) {
  return (
    <fieldset class="hex-facings" aria-label="Facing" disabled={disabled}>
      <span class="caption">Face</span>
      {facings
        .map((facing) => turned(facing, 3))
        .map((facing) => (
          <Button
            key={facing}
            compact
            aria-label={`Face ${facingName(facing)}`}
            title={`Face ${facingName(facing)}`}
            aria-pressed={facing === current}
            onClick={() => onPick(facing)}
          >
            <span style={{ rotate: `${degreesOf(facing)}deg` }}>
              <Icon name="send" />
            </span>
          </Button>
        ))}
    </fieldset>
  );
}

interface OrderCardProps {
  controller: Controller;
  title: string;
  verb: string;
  final: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

function OrderCard({ controller, title, verb, final, disabled, children }: OrderCardProps) {
  const sheet = useRef<HTMLElement>(null);
  const details = useId();
  // Enter then gives the order, and a screen reader reads it out first.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (sheet.current?.contains(focused) || focused?.matches("input, textarea")) return;
    sheet.current?.querySelector("button")?.focus();
  }, [controller.draft]);
  return (
    <section ref={sheet} class="hex-draft stack" aria-label="Order">
      <header>
        <div>
          <h3>{title}</h3>
          {final && <p class="small final">This cannot be undone.</p>}
        </div>
        <Button
          key={title}
          kind="primary"
          disabled={disabled || controller.offline}
          aria-describedby={details}
          onClick={controller.commit}
        >
          {verb}
        </Button>
        <IconButton icon="close" label="Cancel" onClick={() => controller.propose(undefined)} />
      </header>
      <div id={details} class="stack">
        <span class="visually-hidden">{title}</span>
        {children}
      </div>
    </section>
  );
}

export function AttackDraft({
  controller,
  piece,
  attack,
}: {
  controller: Controller;
  piece: Piece;
  attack: AttackOffer;
}) {
  const { view } = controller;
  const ways = controller.attacks.filter(({ target }) => target === attack.target);
  const title = `${piece.unit.label} → ${pieceOf(view, attack.target)?.unit.label}`;
  return (
    <OrderCard controller={controller} title={title} verb={attackVerb(attack)} final>
      {ways.length > 1 && (
        <fieldset class="row hex-ways" aria-label="How to attack">
          {ways.map((way, index) => (
            <Button
              key={index}
              compact
              aria-pressed={way === attack}
              onClick={() => controller.propose({ attack: way })}
            >
              {way.step ? `Rush via ${cellName(way.step)}` : `By ${attackVerb(way).toLowerCase()}`}
            </Button>
          ))}
        </fieldset>
      )}
      <AttackOdds view={view} piece={piece} attack={attack} />
    </OrderCard>
  );
}

interface MoveProps {
  controller: Controller;
  piece: Piece;
  move: MoveOffer;
  facing: Facing;
}

export function MoveDraft({ controller, piece, move, facing }: MoveProps) {
  const { undoable, warnings } = controller.draftedMove ?? move;
  const away = move.to && !sameCell(move.to, piece.at) ? placeName(controller.view, move.to) : undefined;
  return (
    <OrderCard
      controller={controller}
      title={away ? `${piece.unit.label} → ${away}` : `Turn ${piece.unit.name} on the spot`}
      verb={away ? "Move" : "Turn"}
      final={!undoable}
      disabled={!away && facing === piece.token.facing}
    >
      <Warnings reasons={warnings} />
      <FacingChoice current={facing} onPick={(picked) => controller.propose({ move, facing: picked })} />
      <p class="small soft">
        Facing {facingName(facing)}. {away ? "" : "Turning counts as its move. "}
        {move.halts && "It stops next to the enemy."}
      </p>
    </OrderCard>
  );
}
