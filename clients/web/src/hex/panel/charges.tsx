// The shortest ways to a charge: keeping units for it, and picking it from a list.
import type { FireWithAll } from "../../board/fire/fire-with-all";
import { Button } from "../../design/buttons";
import type { AttackOffer } from "../../gen/bivouac/hex/v1/hex_pb";
import type { ChargesLeft } from "../charges";
import type { Controller } from "../controller";
import { actorOf } from "../orders";
import { pieceOf } from "../view";
import { attackVerb, counted, percent } from "../words";

const chargerOf = ({ order }: AttackOffer) => order && actorOf(order);

export function Charges({ controller, charges }: { controller: Controller; charges: ChargesLeft }) {
  const { view, piece, offline } = controller;
  const others = charges.list.filter((charge) => chargerOf(charge) !== piece?.id);
  const unfired =
    view.ready?.attackers.filter((unit) => !charges.list.some((charge) => chargerOf(charge) === unit)) ?? [];
  // Before the first shot, the list would tempt the player to skip the army's fire.
  if (others.length === 0 || (charges.early && unfired.length > 0 && !view.turn?.movementClosed)) return null;
  const waste = unfired.length > 0 ? `, though ${counted(unfired.length, "other unit")} could still fire` : "";
  const label = (unit: number | undefined) => pieceOf(view, unit)?.unit.label;
  return (
    <section class="stack hex-charges" aria-label="Charges">
      <p class="small">
        <b>{piece ? "Other charges." : "Charges."}</b>{" "}
        <span class="soft">
          {charges.early ? `Picking one ends the Line phase${waste}.` : "Pick one to see its odds."}
        </span>
      </p>
      <ul class="hex-choices">
        {others.map((charge) => (
          <li key={chargerOf(charge)}>
            <Button compact disabled={offline} onClick={() => charges.pick(charge)}>
              <span>
                {label(chargerOf(charge))}: {attackVerb(charge).toLowerCase()} {label(charge.target)}
              </span>
              <b>{percent(charge.strike?.hitChance ?? 0)}</b>
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** For "Fire with all": holds the fire of the units whose charge promises more than their shot (H7). */
export function KeepForCharges({ fire, charges }: { fire: FireWithAll; charges: ChargesLeft }) {
  const chargers = charges.early && !fire.firing ? charges.list.map(chargerOf) : [];
  const units = fire.plan?.firers.flatMap(({ unit, target }) => (target && chargers.includes(unit) ? unit : [])) ?? [];
  if (units.length === 0) return null;
  return (
    <Button compact title="Their charge promises more than their shot" onClick={() => fire.hold(units)}>
      Keep {counted(units.length, "unit")} for a charge
    </Button>
  );
}
