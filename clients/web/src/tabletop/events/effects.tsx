import { useEffect, useRef, useState } from "preact/hooks";
import { useViewport } from "../../board/viewport";
import { Dice } from "../../design/dice";
import { line, loop, offset, placed, xy } from "../geometry";
import { seededRandom, star } from "../map/paths";
import { tableOutline } from "../map/terrain";
import { Chip, chipWidth, FixedSize } from "../orders/shapes";
import { sideOf } from "../pieces/tokens";
import { useScene } from "../scene";
import type { Cue, Timeline } from "./timeline";
import "./effects.css";

const cue_ms = 2400;
const caption_px = 25;

interface Playing {
  key: number;
  cue: Cue;
  /** Captions in one place stand on each other. */
  tier: number;
}

/** A caption that stood higher would seem to be about another unit. */
const highest_tier = 1;

/** A caption takes the lowest tier at which it covers no other. In a crowd, earlier ones make way for it. */
function withCue(playing: readonly Playing[], key: number, cue: Cue, scale: number): Playing[] {
  const covers = (tier: number, { cue: other, tier: otherTier }: Playing) =>
    cue.kind === "caption" &&
    other.kind === "caption" &&
    Math.abs(cue.spot.x - other.spot.x) * scale < (chipWidth(cue.text) + chipWidth(other.text)) / 2 &&
    Math.abs((cue.spot.y - other.spot.y) * scale + (tier - otherTier) * caption_px) < caption_px - 1;
  const freeAmong = (others: readonly Playing[]) => {
    let tier = 0;
    while (others.some((other) => covers(tier, other))) tier++;
    return tier;
  };
  const free = freeAmong(playing);
  const tier = free <= highest_tier ? free : freeAmong(playing.filter((other) => other.cue.at === cue.at));
  return [...playing.filter((other) => !covers(tier, other)), { key, cue, tier }];
}

function Volley({ spot, target, guns }: Cue & { kind: "volley" }) {
  const scatter = seededRandom(spot.x + spot.y);
  const count = Math.max(2, Math.round(spot.front / (guns ? 150 : 75)));
  const muzzles = Array.from({ length: count }, (_, at) =>
    offset(spot, spot.facing, spot.depth / 2 + 25, ((at + 0.5) / count - 0.5) * spot.front),
  );
  return (
    <>
      {target && (
        <path
          class="tt-shot"
          d={muzzles.map((muzzle) => line([muzzle, offset(target, scatter(0, 360), scatter(0, 90))])).join("")}
        />
      )}
      {muzzles.map((muzzle) => (
        <g
          key={xy(muzzle)}
          transform={placed({ ...muzzle, facing: spot.facing })}
          style={{ "--lag": `${Math.round(scatter(0, 160))}ms` }}
        >
          <circle class="tt-smoke" r={scatter(50, 80) * (guns ? 1.6 : 1)} />
          <path class="tt-muzzle" d={star(7, guns ? 110 : 62, 20)} />
        </g>
      ))}
    </>
  );
}

function Effect({ cue, tier }: Playing) {
  const { scenario, sides } = useScene();
  const { scale } = useViewport();
  if (cue.kind === "alarm") return <path class="tt-alarm" d={loop(tableOutline(scenario))} />;
  if (cue.kind === "volley") return <Volley {...cue} />;
  if (cue.kind === "caption") {
    const y = -14 - tier * caption_px;
    return (
      <FixedSize at={{ x: Math.max(cue.spot.x, (cue.text.length * 3.4) / scale), y: cue.spot.y }}>
        <g class="tt-caption">
          <Chip text={cue.text} tone={cue.tone} y={y} />
          {cue.dice && (
            <foreignObject x={14 + cue.text.length * 3.2} y={y - 12} width="60" height="26">
              <Dice rolls={cue.dice} tumbling />
            </foreignObject>
          )}
        </g>
      </FixedSize>
    );
  }
  const stray = seededRandom(cue.piece.id);
  const wander = () => `${Math.round(stray(-380, 380))}px`;
  return (
    <g transform={placed(cue.spot)} class={sideOf(cue.piece.side, sides).class}>
      {cue.kind === "ring" && <circle class="tt-ring" r={Math.hypot(cue.spot.front, cue.spot.depth) / 2 + 90} />}
      {cue.kind === "clash" && <path class="tt-clash" d={star(9, 190, 70)} />}
      {cue.kind === "stragglers" &&
        [0, 1, 2, 3, 4, 5].map((at) => (
          <circle key={at} class="tt-straggler" r="26" style={{ "--way": `${wander()} ${wander()}` }} />
        ))}
    </g>
  );
}

/** Each cue plays out its time even if another update follows at once. */
export function Effects({ timeline }: { timeline?: Timeline }) {
  const [playing, setPlaying] = useState<readonly Playing[]>([]);
  const timers = useRef(new Set<number>()).current;
  const { scale } = useViewport();
  const later = (ms: number, action: () => void) => {
    const timer = setTimeout(() => {
      timers.delete(timer);
      action();
    }, ms);
    timers.add(timer);
    return timer;
  };
  const stop = () => {
    for (const timer of timers) clearTimeout(timer);
    timers.clear();
  };
  const start = (cue: Cue) => {
    const key = later(cue_ms, () => setPlaying((old) => old.filter((other) => other.cue !== cue)));
    setPlaying((old) => withCue(old, key, cue, scale));
  };
  useEffect(() => {
    for (const cue of timeline?.cues ?? []) later(cue.at, () => start(cue));
    if (timeline) return;
    stop();
    setPlaying([]);
  }, [timeline]);
  useEffect(() => stop, []);
  return (
    <g class="tt-marks tt-effects">
      {playing.map((effect) => (
        <Effect {...effect} key={effect.key} />
      ))}
    </g>
  );
}
