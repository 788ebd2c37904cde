import { useEffect, useId, useMemo } from "preact/hooks";
import type { Box } from "../board/camera";
import type { Audience } from "../board/seam";
import { Viewport } from "../board/viewport";
import { IconButton } from "../design/buttons";
import type { IconName } from "../design/icons";
import { corners, extent, flipped, inch, placed } from "./geometry";
import { Sheet, sheetBounds } from "./map/sheet";
import type { Scenario, View } from "./messages";
import { Grip } from "./orders/grip";
import { Hands } from "./orders/hands";
import { Targets, UnderMarks } from "./orders/marks";
import { Pieces } from "./pieces/pieces";
import { type Token, tokensOf } from "./pieces/tokens";
import { Tray } from "./pieces/tray";
import { type Tool, useScene } from "./scene";
import { Effects } from "./story/effects";
import { timelineOf } from "./story/timeline";

/** Pixels for a hundredth of an inch, below which a finger cannot tell one tray from the next. */
const least_scale = 0.075;
const opening_margin = 9 * inch;

/** Some pieces, and the middle of the table, which shows them the way to go. */
function around(tokens: readonly Token[], { width, height }: Scenario): Box {
  const { west, east, south, north } = extent([...tokens.map(({ spot }) => spot), { x: width / 2, y: height / 2 }]);
  const [x, y] = [west - opening_margin, -north - opening_margin];
  return { x, y, width: east - west + 2 * opening_margin, height: north - south + 2 * opening_margin };
}

function ToolButton({ tool, icon, label }: { tool: Tool; icon: IconName; label: string }) {
  const scene = useScene();
  const taken = scene.tool === tool;
  return (
    <IconButton icon={icon} label={label} aria-pressed={taken} onClick={() => scene.setTool(taken ? "hand" : tool)} />
  );
}

export function Board() {
  const { view, scenario, beat, tokens, lens, referee } = useScene();
  const timeline = useMemo(() => beat && timelineOf(beat.events), [beat?.seq]);
  const sheet = useMemo(() => <Sheet view={view} scenario={scenario} />, [view]);
  const own = tokens.filter((token) => token.own && token.unit);

  // On a small screen, the first blow or sighting of an update may well fall outside it.
  useEffect(() => {
    const first = (...kinds: string[]) => timeline?.cues.find(({ kind }) => kinds.includes(kind));
    const blow = first("volley", "clash") ?? first("ring");
    if (blow && "spot" in blow) lens.current?.reveal(flipped(("target" in blow && blow.target) || blow.spot));
  }, [timeline]);

  return (
    <>
      <Viewport
        bounds={sheetBounds(scenario)}
        closeUp={own.length > 0 ? { box: around(own, scenario), minScale: least_scale } : undefined}
        label="The table. The Units tab lists everything on it."
        class="tt-board"
        lens={lens}
      >
        {sheet}

        <Hands>
          <UnderMarks />
          <Pieces timeline={timeline} />
          <Targets />
          <Grip />
          <Effects timeline={timeline} />
        </Hands>
      </Viewport>
      <div class="tt-tools">
        {referee && <ToolButton tool="group" icon="lasso" label="Select several (or hold Shift)" />}
        <ToolButton tool="ruler" icon="ruler" label="Ruler" />
      </div>
    </>
  );
}

/** It fills a wide box without losing a unit: where the table falls short, the ground goes on in a mirror. */
export function Thumbnail({ view, sides }: Audience & { view: View }) {
  const id = useId();
  const { scenario } = view;
  if (!scenario) return null;
  const { width, height, rules } = scenario;
  const units = tokensOf(view, sides).filter((token) => token.unit && token.id > 0);
  const band = [0.1, 0.9].map((part) => ({ x: 0, y: part * height }));
  const { south, north } = extent([...band, ...units.flatMap(({ spot }) => corners(spot))]);
  const mirrors = ["-1 0 0 1 0 0", `-1 0 0 1 ${2 * width} 0`, "1 0 0 -1 0 0", `1 0 0 -1 0 ${-2 * height}`];
  return (
    <svg class="tt-thumbnail" viewBox={`0 ${-north - inch / 2} ${width} ${north - south + inch}`} aria-hidden="true">
      {mirrors.map((mirror) => (
        <use key={mirror} href={`#${id}`} transform={`matrix(${mirror})`} />
      ))}
      <g id={id}>
        <Sheet view={view} scenario={scenario} plain />
      </g>
      {units.map((token) => (
        <g key={token.id} class={token.side.class} transform={placed(token.spot)}>
          <Tray token={token} size={token.spot} rules={rules} />
        </g>
      ))}
    </svg>
  );
}
