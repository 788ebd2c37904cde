// What each side has to weigh while a camp sleeps.
import { Button } from "../../design/buttons";
import { Notice } from "../../design/notices";
import { RuleLink } from "../../design/rule-link";
import { testSum } from "../events/log";
import { Phase } from "../messages";
import { order } from "../orders/drafts";
import { type Scene, useScene } from "../scene";
import { counted, inches, percent } from "../words";

/** The rules of the night, if the viewer's own camp is asleep. */
function ownSleep({ view, scenario: { night } }: Scene) {
  const { beforeAlarm, phase } = view.situation ?? {};
  return beforeAlarm && phase !== Phase.ENDED && view.side === night?.sleepers ? night : undefined;
}

export function Sleeping() {
  const night = ownSleep(useScene());
  if (!night) return null;
  return (
    <Notice rule="N7">
      <b>Your camp is asleep.</b> You see only what comes within {inches(night.sight)}
      {night.ordersWhileAsleep ? ", and your orders are secret." : ", and can give no orders."}
    </Notice>
  );
}

/** N21: all the viewer's units in one place, since the choice is between them. */
export function Watch() {
  const scene = useScene();
  const { view, tokens, gameApi, offline, phase } = scene;
  const night = ownSleep(scene);
  if (!night?.watchUnits || !gameApi || (phase !== Phase.SET_UP && !night.ordersWhileAsleep)) return null;
  const watching = view.units.filter(({ orders }) => orders?.watch).length;
  const give = (unit: number, watch: boolean) =>
    gameApi.submit(order({ case: "standingOrders", value: { unit, watch } }));
  return (
    <fieldset class="tt-choices">
      <legend class="caption">
        On watch: {watching} of {night.watchUnits} <RuleLink rule="N21" />
      </legend>
      <div class="row">
        {tokens
          .filter(({ own, unit }) => own && unit)
          .map(({ id, label, name, unit }) => (
            <Button
              key={id}
              compact
              title={name}
              disabled={offline}
              aria-pressed={Boolean(unit?.orders?.watch)}
              onClick={() => give(id, !unit?.orders?.watch)}
            >
              {label}
            </Button>
          ))}
      </div>
      <p class="soft small">They add {night.watchBonus} to their tests to form up, at a noise and after the alarm.</p>
    </fieldset>
  );
}

/** N19: `costs` are by the turn of the alarm, and the last holds for every later turn. */
function delayInWords(costs: readonly number[], turn: number): string | undefined {
  const costOn = (alarm: number) => costs[Math.min(alarm, costs.length) - 1] ?? 0;
  const [now, next] = [costOn(turn), costOn(turn + 1)];
  if (now > 0) {
    return `Your delay has given the enemy ${counted(now, "point")}.${next > now ? ` An alarm next turn makes it ${next}.` : ""}`;
  }
  const first = costs.findIndex((cost) => cost > 0) + 1;
  if (first <= turn) return undefined;
  const then = costOn(first + 1) > costOn(first) ? `, and on turn ${first + 1} gives ${costOn(first + 1)}` : "";
  return `Delay is free until turn ${first - 1} ends. An alarm on turn ${first} gives the enemy ${counted(costOn(first), "point")}${then}.`;
}

/** N18, N19: what it costs the attackers to go on creeping. */
export function Creeping() {
  const { view, scenario } = useScene();
  const { beforeAlarm, silence, turn = 0, phase } = view.situation ?? {};
  const attacking = beforeAlarm && view.side && view.side !== scenario.night?.sleepers;
  if (!attacking || phase === Phase.ENDED || phase === Phase.SET_UP) return null;
  const delay = delayInWords(scenario.victory?.delayPoints ?? [], turn);
  return (
    <>
      {silence && (
        <p class="small">
          <b>{percent(silence.chance)} to keep silent</b> next turn, from where you stand: you need {testSum(silence)}.{" "}
          <RuleLink rule="N18" />
        </p>
      )}
      {delay && (
        <p class="small">
          {delay} <RuleLink rule="N19" />
        </p>
      )}
    </>
  );
}
