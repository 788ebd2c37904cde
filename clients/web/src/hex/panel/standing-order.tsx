import type { GameApi } from "../../board/interface";
import { Button } from "../../design/buttons";
import { RuleLink } from "../../design/rule-link";
import { Evasion, type View } from "../../gen/bivouac/hex/v1/hex_pb";
import { standingOrder } from "../orders";
import type { HexMessages } from "../view";
import { evasions } from "../words";

interface Props {
  view: View;
  side: number;
  /** Absent for the whole side. */
  unit?: number;
  gameApi: GameApi<HexMessages>;
  offline?: boolean;
}

export function StandingOrder({ view, side, unit, gameApi, offline }: Props) {
  const orders = view.standingOrders.find((each) => each.side === side);
  const own = orders?.units.find((each) => each.unit === unit)?.evasion ?? Evasion.UNSPECIFIED;
  const current = unit ? own : orders?.evasion;
  const choices = unit ? [[Evasion.UNSPECIFIED, "As the rest"] as const, ...evasions] : [...evasions];
  return (
    <fieldset class="hex-standing" disabled={offline}>
      <legend class="small">
        <b>{unit ? "When this unit is charged" : "When a mounted unit is charged"}</b>{" "}
        <span class="soft">(secret)</span> <RuleLink rule="H31" />
      </legend>
      <div class="row hex-ways">
        {choices.map(([evasion, label]) => (
          <Button
            key={evasion}
            compact
            aria-pressed={evasion === current}
            onClick={() => evasion !== current && gameApi.submit(standingOrder(unit ?? 0, evasion))}
          >
            {label}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
