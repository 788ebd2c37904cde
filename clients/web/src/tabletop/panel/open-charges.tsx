// Each unit's best charge, declared by one press. That is safe, since it can be taken back until the phase ends (B12).
import { useOffers } from "../../board/queries";
import { Button } from "../../design/buttons";
import { Phase } from "../messages";
import { order, targetsOf } from "../orders/drafts";
import { waiting } from "../orders/keys";
import type { Token } from "../pieces/tokens";
import { useScene } from "../scene";
import { nameOf, percent } from "../words";

/** Each asks the server for its offers. Any beyond these are picked on the table. */
const most_listed = 8;

function OpenCharge({ token }: { token: Token }) {
  const { gameApi, view, offline } = useScene();
  const targets = targetsOf(useOffers(gameApi, token.own ? token.id : undefined, view)?.value, Phase.CHARGE);
  const [best] = targets;
  const declared = view.situation?.charges.find(({ unit }) => unit === token.id);
  const unit = token.id;
  const give = () =>
    gameApi?.submit(
      order(
        declared ? { case: "cancelCharge", value: { unit } } : { case: "charge", value: { unit, target: best?.id } },
      ),
    );
  const target = declared?.target ?? best?.id;
  const odds = targets.find(({ id }) => id === target)?.charge;
  // The odds count the other charges that are declared against the same enemy.
  const joint = view.situation?.charges.some((other) => other.target === target && other.unit !== unit);
  return (
    <li class="tt-spread">
      <span>
        <b>{token.name}</b> {declared ? "will" : "can"} charge {target && nameOf(view, target)}
        <span class="soft small tt-particulars">
          {odds &&
            `${percent(odds.test?.chance ?? 0)} to go in, then ${percent(odds.winChance)} to win${joint ? " together" : ""}`}
        </span>
      </span>
      {token.own && (
        <Button
          compact
          aria-label={`${declared ? "Take back" : "Declare"}: ${token.name}`}
          disabled={offline || (!declared && !odds)}
          onClick={give}
        >
          {declared ? "Take back" : "Declare"}
        </Button>
      )}
    </li>
  );
}

export function OpenCharges() {
  const scene = useScene();
  if (scene.phase !== Phase.CHARGE) return null;
  const open = waiting(scene).slice(0, most_listed);
  const isDeclared = ({ id }: Token) => scene.view.situation?.charges.some(({ unit }) => unit === id);
  const listed = scene.tokens.filter((token) => open.includes(token) || isDeclared(token));
  if (listed.length === 0) return null;
  return (
    <ul class="tt-legs" aria-label="Charges">
      {listed.map((token) => (
        <OpenCharge key={token.id} token={token} />
      ))}
    </ul>
  );
}
