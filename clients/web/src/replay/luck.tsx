import { useMemo } from "preact/hooks";
import type { Game, RollOdds } from "../board/interface";
import { SideMark } from "../design/sides";
import { counted } from "../lobby/match-info";
import type { ViewerHistory } from "./viewer-history";

const widest_deviations = 3;

function luckOf(rollOdds: readonly RollOdds[]) {
  const sum = (term: (odds: RollOdds) => number) => rollOdds.reduce((total, odds) => total + term(odds), 0);
  const successes = sum((odds) => odds.successes);
  const expected = sum(({ tries, chance }) => tries * chance);
  const variance = sum(({ tries, chance }) => tries * chance * (1 - chance));
  return {
    tries: sum(({ tries }) => tries),
    successes,
    expected,
    deviations: variance > 0 ? (successes - expected) / Math.sqrt(variance) : 0,
  };
}

function inWords(deviations: number): string {
  if (Math.abs(deviations) < 1) return "Ordinary luck";
  return `${Math.abs(deviations) < 2 ? "A little" : "Very"} ${deviations > 0 ? "lucky" : "unlucky"}`;
}

export function Luck({ game, truth }: { game: Game; truth: ViewerHistory }) {
  const rollOdds = useMemo(
    () => truth.snapshots.flatMap(({ transition }) => (transition ? game.rollOdds(transition, truth.viewpoint) : [])),
    [truth],
  );
  return (
    <section class="stack luck" aria-label="Luck">
      <h3 class="caption">Luck</h3>
      {truth.viewpoint.sides.map((side) => {
        const { tries, successes, expected, deviations } = luckOf(rollOdds.filter((odds) => odds.side === side.id));
        const along = Math.max(-1, Math.min(1, deviations / widest_deviations));
        return (
          <div key={side.id} class={side.class}>
            <p class="tile-foot">
              <b>{side.name}</b> {tries > 0 ? inWords(deviations) : "No rolls"}
            </p>
            <div class="luck-scale">
              <span style={{ left: `${50 + 48 * along}%` }}>
                <SideMark side={side} />
              </span>
            </div>
            <p class="soft small">
              {successes} of {counted(tries, "roll")} went their way, against {expected.toFixed(1)} expected.
            </p>
          </div>
        );
      })}
    </section>
  );
}
