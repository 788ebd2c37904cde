import { useMemo } from "preact/hooks";
import type { Game } from "../board/interface";
import { SideMark } from "../design/sides";
import type { ViewerHistory } from "./viewer-history";

const width = 320;
const plot = { left: 32, right: width - 8, top: 8, bottom: 112 };
const tick_gap = 14;

interface Props {
  game: Game;
  truth: ViewerHistory;
  step: number;
  onSeek(step: number): void;
}

function seriesOf(game: Game, { snapshots, viewpoint, stepOf }: ViewerHistory) {
  const strengths = snapshots.map(({ view }) => game.strengths(view, viewpoint));
  const turns = snapshots.map(({ view }) => game.status(view, viewpoint).turn);
  const starts = turns.flatMap((turn, index) =>
    turn > 0 && turn !== turns[index - 1] ? [{ turn, step: stepOf[index] ?? 0 }] : [],
  );
  const least = (tick_gap / (plot.right - plot.left)) * (stepOf.at(-1) ?? 0);
  const ticks: typeof starts = [];
  for (const start of starts) {
    if (start.step - (ticks.at(-1)?.step ?? -least) >= least) ticks.push(start);
  }
  return { strengths, ticks, most: Math.max(1, ...strengths.flat()) };
}

export function StrengthChart({ game, truth, step, onSeek }: Props) {
  const { strengths, ticks, most } = useMemo(() => seriesOf(game, truth), [truth]);
  const lastStep = Math.max(1, truth.snapshotAt.length - 1);
  const x = (at: number) => plot.left + ((plot.right - plot.left) * at) / lastStep;
  const y = (strength: number) => plot.bottom - ((plot.bottom - plot.top) * strength) / most;
  const paths = useMemo(
    () =>
      [0, 1].map((side) => {
        const changes = strengths.map((pair, index) =>
          pair[side] === strengths[index - 1]?.[side] ? "" : `H${x(truth.stepOf[index] ?? 0)}V${y(pair[side] ?? 0)}`,
        );
        return `M${plot.left} ${y(strengths[0]?.[side] ?? 0)}${changes.join("")}H${plot.right}`;
      }),
    [strengths],
  );
  const now = strengths[truth.snapshotAt[step] ?? 0] ?? [0, 0];
  const { sides } = truth.viewpoint;
  const story = sides.map(({ name }, side) => `${name} from ${strengths[0]?.[side]} to ${strengths.at(-1)?.[side]}`);
  const seek = (event: PointerEvent & { currentTarget: SVGSVGElement }) => {
    if (event.buttons !== 1) return;
    const box = event.currentTarget.getBoundingClientRect();
    const along = (((event.clientX - box.x) / box.width) * width - plot.left) / (plot.right - plot.left);
    onSeek(Math.round(along * lastStep));
  };
  return (
    <figure class="chart">
      <figcaption class="caption">{game.strengthUnit}, turn by turn</figcaption>
      <svg
        viewBox={`0 0 ${width} 130`}
        role="img"
        aria-label={`Chart of strengths: ${story.join("; ")}`}
        onPointerDown={seek}
        onPointerMove={seek}
      >
        {[0, Math.round(most / 2), most].map((level) => (
          <g key={level}>
            <path class="chart-grid" d={`M${plot.left} ${y(level)}H${plot.right}`} />
            <text x={plot.left - 5} y={y(level) + 4} text-anchor="end">
              {level}
            </text>
          </g>
        ))}
        {ticks.map((tick) => (
          <g key={tick.turn} transform={`translate(${x(tick.step)} ${plot.bottom})`}>
            <path class="chart-grid" d="M0 0v4" />
            <text y="15" text-anchor="middle">
              {tick.turn}
            </text>
          </g>
        ))}
        <path class="chart-cursor" d={`M${x(step)} ${plot.top - 4}V${plot.bottom}`} />
        {sides.map((side, index) => (
          <g key={side.id} class={side.class}>
            <path class="chart-line" d={paths[index]} />
            <rect
              class="chart-mark"
              x={x(step) - 4}
              y={y(now[index] ?? 0) - 4}
              width="8"
              height="8"
              rx={side.shape === "round" ? 4 : 0}
            />
          </g>
        ))}
      </svg>
      <p class="players small">
        {sides.map((side, index) => (
          <span key={side.id}>
            <SideMark side={side} /> {side.name} <b>{now[index]}</b>
          </span>
        ))}
      </p>
    </figure>
  );
}
