// One press for each command that can move as a body.
import { Button } from "../../design/buttons";
import { bodiesOf, isInHand, takeInHand } from "../orders/bodies";
import { usePlanning } from "../orders/planning";
import { useScene } from "../scene";

export function Bodies() {
  const scene = useScene();
  const bodies = bodiesOf(scene);
  // A march that has halted is answered first, and a piece that has just been picked needs the room for its own orders.
  const { onward, plan } = usePlanning();
  if (bodies.length === 0 || onward || (scene.chosen && plan.size === 0)) return null;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a legend cannot stand in the row, and a phone has no room above it
    <div class="row tt-bodies" role="group" aria-label="Select a command">
      <span class="caption" aria-hidden="true">
        Command
      </span>
      {bodies.map((body) => {
        const inHand = isInHand(body, scene);
        return (
          <Button
            key={body.leader ?? body.name}
            compact
            aria-pressed={inHand}
            title={body.pieces.map(({ label }) => label).join(", ")}
            onClick={() => (inHand ? scene.select([]) : takeInHand(body, scene))}
          >
            {body.name}
          </Button>
        );
      })}
    </div>
  );
}
