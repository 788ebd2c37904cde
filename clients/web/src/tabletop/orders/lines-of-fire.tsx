// Who is to fire at whom, while "Fire with all" is open.
import { useEffect } from "preact/hooks";
import { useLinesOfFire } from "../../board/fire/fire-panel";
import type { FireWithAll } from "../../board/fire/fire-with-all";
import { flipped } from "../geometry";
import { useScene } from "../scene";
import { Arrow, edgeOf } from "./shapes";

export function LinesOfFire({ fire }: { fire: FireWithAll }) {
  const { tokens, viewport } = useScene();
  const spotOf = (id: number | undefined) => tokens.find((token) => token.id === id)?.spot;
  useEffect(() => {
    const spot = fire.shown && spotOf(fire.focus);
    if (spot) viewport.current?.reveal(flipped(spot));
  }, [fire.shown, fire.focus]);
  return (
    <g class="tt-marks">
      {useLinesOfFire(fire).map(({ unit, target, faint }) => {
        const [from, to] = [spotOf(unit), spotOf(target)];
        return (
          from &&
          to && (
            <g key={unit} class={`line-of-fire ${faint ? "faint" : ""}`}>
              <Arrow class="aim" from={edgeOf(from, to)} to={edgeOf(to, from)} />
            </g>
          )
        );
      })}
    </g>
  );
}
