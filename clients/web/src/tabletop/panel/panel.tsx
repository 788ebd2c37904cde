import { Button } from "../../design/buttons";
import { Phase } from "../messages";
import { useScene } from "../scene";
import { counted } from "../words";
import { Bodies } from "./bodies";
import { Card, Statistics } from "./card";
import { Commands, Pushes, StandingOrders } from "./commands";
import { OpenCharges } from "./open-charges";
import { Proposal } from "./proposal";
import { Situation } from "./situation";
import "./panel.css";

function Group() {
  const { selection, select } = useScene();
  return (
    <>
      <div class="tt-spread">
        <h3>{counted(selection.length, "piece")} together</h3>
        <Button compact onClick={() => select([])}>
          Deselect
        </Button>
      </div>
      <p class="soft small">
        {selection.map(({ label }) => label).join(", ")}. Drag one, or pick the ground, and they go as a body. Pick one
        to change its place or facing.
      </p>
      <Pushes />
    </>
  );
}

export function Panel() {
  const { selection, chosen, offers, panel, phase } = useScene();
  const standing = chosen && offers && <StandingOrders token={chosen} offers={offers} />;
  // Out of turn they are all that can be given, and on a phone must not lie below the fold.
  const outOfTurn = phase === Phase.UNSPECIFIED;
  return (
    <div class="stack tt-panel" ref={panel} tabIndex={-1}>
      <Bodies />
      {chosen && <Card token={chosen} />}
      {selection.length > 1 && <Group />}
      <Proposal />
      {chosen && offers && <Commands token={chosen} offers={offers} />}
      {outOfTurn && standing}
      {chosen && <Statistics token={chosen} />}
      {!outOfTurn && standing}
      {selection.length === 0 && <OpenCharges />}
      {selection.length === 0 && <Situation />}
    </div>
  );
}
