// An order that is about to be given: what it would do, and the button that gives it.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../../design/buttons";
import { Icon } from "../../design/icons";
import type { AttackOffer, Facing } from "../../gen/bivouac/hex/v1/hex_pb";
import type { Controller } from "../controller";
import { cellName, degreesOf, facings, turned } from "../geometry";
import { type Piece, pieceOf } from "../view";
import { attackVerb, facingName } from "../words";
import { AttackOdds } from "./odds";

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
  /** What is being ordered. When it changes, the button takes the focus. */
  subject: unknown;
  title: string;
  verb: string;
  final: boolean;
  disabled?: boolean;
  busy?: boolean;
  onCancel(): void;
  children: ComponentChildren;
}

export function OrderCard(props: OrderCardProps) {
  const { controller, subject, title, verb, final, disabled, busy, onCancel, children } = props;
  const sheet = useRef<HTMLElement>(null);
  const details = useId();
  // Enter then gives the order, and a screen reader reads it out first. Whoever tabbed into the card keeps their place.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const within = sheet.current?.contains(focused);
    if (focused?.matches(within ? ":focus-visible" : "input, textarea")) return;
    sheet.current?.querySelector("button")?.focus({ preventScroll: within });
  }, [subject]);
  return (
    <section ref={sheet} class="hex-draft stack" aria-label="Order" aria-busy={busy}>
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
        <IconButton icon="close" label="Cancel" onClick={onCancel} />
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
    <OrderCard
      controller={controller}
      subject={attack}
      title={title}
      verb={attackVerb(attack)}
      final
      onCancel={() => controller.propose(undefined)}
    >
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
