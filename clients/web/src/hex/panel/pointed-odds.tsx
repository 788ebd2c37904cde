// The odds of the attack under the mouse. They stand in the panel, where they cover none of the fight.
import { useLayoutEffect } from "preact/hooks";
import { Store, useStore } from "../../design/store";
import type { AttackOffer } from "../../gen/bivouac/hex/v1/hex_pb";
import { type Controller, isPlainShot } from "../controller";
import type { Piece } from "../view";
import { attackName } from "../words";
import { AttackOdds } from "./odds";

// The pointer is the board's own state, so that moving it draws nothing else again.
const pointed = new Store<AttackOffer | undefined>(undefined);

export function useShowOddsOf(attack: AttackOffer | undefined): void {
  useLayoutEffect(() => {
    pointed.set(attack);
    return () => pointed.set(undefined);
  }, [attack]);
}

/** Unless it is the draft, whose odds are in the panel already. */
export function usePointedAttack({ draft }: Controller): AttackOffer | undefined {
  const attack = useStore(pointed);
  return attack === draft?.attack ? undefined : attack;
}

export function PointedOdds({
  controller,
  piece,
  attack,
}: {
  controller: Controller;
  piece: Piece;
  attack: AttackOffer;
}) {
  const { view, attacks } = controller;
  return (
    <section class="hex-draft hex-pointed-odds stack" aria-label="Odds">
      <header>
        <div>
          <h3>{attackName(view, attack)}</h3>
          <p class="small final">
            {isPlainShot(attack, attacks) ? "Click to fire. This cannot be undone." : "Click to choose."}
          </p>
        </div>
      </header>
      <AttackOdds view={view} piece={piece} attack={attack} />
    </section>
  );
}
