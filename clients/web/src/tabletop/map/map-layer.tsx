import { useId, useMemo } from "preact/hooks";
import type { Box } from "../../board/camera";
import { gap, inch, loop, type Point, type Spot, surround } from "../geometry";
import { Phase, type Scenario, Side, type View } from "../messages";
import { Ground, Label, tableOutline } from "./terrain";
import "./map.css";

const margin = 130;
const scale_step = 6 * inch;
/** The light fails by steps over the last stretch of sight, and the outermost step is the limit itself. */
const dusk_steps = Array.from({ length: 11 }, (_, step) => 12 * step);
/** A spectator sees by nobody's eyes, so what is shown stands in a pool of its own. */
const spectator_pool = 6 * inch;

export function mapBounds({ width, height }: Scenario): Box {
  return { x: -margin, y: -height - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** A neat line that is also the scale, in inches from the south-west corner. */
function Margin({ scenario }: { scenario: Scenario }) {
  const { width, height } = scenario;
  const marks = (length: number) => Array.from({ length: Math.ceil(length / scale_step) }, (_, at) => at * scale_step);
  const frame = (out: number) => `M${-out} ${out}H${width + out}V${-height - out}H${-out}Z`;
  return (
    <g class="tt-margin">
      <path class="sheet" d={frame(margin) + frame(0)} />
      <path class="rule" d={frame(0) + frame(22)} />
      <path
        class="bars"
        stroke-dasharray={scale_step}
        d={`M0 11H${width}M0 ${-height - 11}H${width}M-11 0V${-height}M${width + 11} 0V${-height}`}
      />
      {marks(width).map((x) => (
        <text key={x} x={x} y="98">
          {x / inch}″
        </text>
      ))}
      {marks(height).map((y) => (
        <text key={y} transform={`translate(-50 ${-y}) rotate(-90)`}>
          {y > 0 && `${y / inch}″`}
        </text>
      ))}
    </g>
  );
}

export function isDark(view: View): boolean {
  return Boolean(view.scenario?.night) && !view.situation?.allShown;
}

/** Where the light comes from, and how far it goes. */
function lightSources(view: View): { spots: Spot[]; reach: number } {
  const watching = view.side === Side.UNSPECIFIED;
  const spots = view.units.flatMap(({ side, footprint }) =>
    footprint && (watching || side === view.side) ? [footprint] : [],
  );
  return { spots, reach: watching ? spectator_pool : (view.scenario?.night?.sight ?? 0) };
}

/**
 * The map by daylight, and over it the same map by night wherever the viewer cannot see. A plain map is
 * for a thumbnail: it has no lettering, and a night battle is dark on it whoever looks.
 */
export function MapLayer({ view, scenario, plain }: { view: View; scenario: Scenario; plain?: boolean }) {
  const id = useId();
  const [day, night, edge] = useMemo(
    () => [
      <Ground key="day" scenario={scenario} plain={plain} />,
      <Ground key="night" scenario={scenario} plain={plain} />,
      <Margin key="edge" scenario={scenario} />,
    ],
    [scenario, plain],
  );
  const table = loop(tableOutline(scenario));
  // An army that is still choosing its ground needs to see all of it.
  const choosing = view.situation?.phase === Phase.SET_UP && view.situation.settingUp.includes(view.side);
  const dark = plain ? Boolean(scenario.night) : isDark(view) && !choosing;
  const { spots, reach } = lightSources(view);
  const light = (step: number) => spots.map((spot) => surround(spot, Math.max(reach - step, 1))).join("");
  const unlit = (point?: Point) => dark && point && spots.every((spot) => gap(spot, point) > reach - inch / 2);
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a group of paths takes no focus
    <g class="tt-map" aria-hidden="true" style={{ "--firelight": `url(#${id}-fire)` }}>
      <radialGradient id={`${id}-fire`}>
        <stop stop-color="#ffb347" stop-opacity="0.55" />
        <stop offset="1" stop-color="#ff8a2a" stop-opacity="0" />
      </radialGradient>
      {day}
      {dark && (
        <>
          <mask id={id} maskUnits="userSpaceOnUse" {...mapBounds(scenario)}>
            <path d={table} fill="#fff" shape-rendering="crispEdges" />
            {dusk_steps.map((step, index) => (
              <path key={step} d={light(step)} fill-opacity={index === 0 ? 0.16 : 1 / (dusk_steps.length - index)} />
            ))}
          </mask>
          <g class="tt-night" mask={`url(#${id})`}>
            {night}
          </g>
        </>
      )}
      {!plain && (
        <g class="tt-lettering">
          {scenario.terrain.map((feature, index) => (
            <g key={index} class={unlit(feature.labelAt) ? "tt-night" : undefined}>
              <Label feature={feature} scenario={scenario} />
            </g>
          ))}
          {edge}
        </g>
      )}
    </g>
  );
}
