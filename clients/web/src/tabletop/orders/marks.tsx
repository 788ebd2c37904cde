// What is chalked on the table while an order is drawn: under the pieces, and over them.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { useLens } from "../../board/viewport";
import {
  bearing,
  between,
  corners,
  distance,
  extent,
  flipped,
  gap,
  inch,
  line,
  loop,
  middle,
  offset,
  type Point,
  placed,
  type Spot,
  xy,
} from "../geometry";
import { tableOutline } from "../map/terrain";
import { Phase, type Polygon, type Preview_Step } from "../messages";
import type { Token } from "../pieces/tokens";
import { Outline } from "../pieces/tray";
import { mayPush, useScene } from "../scene";
import { expected, inches, percent } from "../words";
import { targetsOf } from "./drafts";
import { usePlanning } from "./planning";
import "./marks.css";

const handle_px = 34;

/** Its children are in pixels, and keep their size at any zoom. */
export function Pinned({ at, children }: { at: Point; children: ComponentChildren }) {
  return <g transform={`translate(${xy(at)}) scale(${1 / useLens().scale})`}>{children}</g>;
}

function chipWidth(text: string): number {
  return 16 + text.length * 6.3;
}

export function Chip({ text, tone = "", y = 0 }: { text: string; tone?: string; y?: number }) {
  const width = chipWidth(text);
  return (
    <g class={`tt-chip ${tone}`} transform={`translate(0 ${y})`}>
      <rect x={-width / 2} y="-11" width={width} height="22" rx="4" />
      <text y="4.5">{text}</text>
    </g>
  );
}

function Arrow({ from, to, class: name }: { from: Point; to: Point; class: string }) {
  const size = 10 / useLens().scale;
  const way = bearing(from, to);
  const head = line([offset(to, way, -size, -size * 0.6), to, offset(to, way, -size, size * 0.6)]);
  return (
    <g class={`tt-arrow ${name}`}>
      <path class="shaft" d={line([from, to])} />
      <path d={head} />
    </g>
  );
}

function Chalk({ token, spot, grow, class: name }: { token: Token; spot: Spot; grow?: number; class: string }) {
  return (
    <g transform={placed(spot)} class={token.side.class}>
      <Outline class={name} size={spot} grow={grow} round={token.side.shape === "round"} />
    </g>
  );
}

/** Where the line from a point to a piece's centre meets the piece. */
function edgeOf(spot: Spot, from: Point): Point {
  let point = from;
  for (let stride = 0; stride < 6; stride++) point = offset(point, bearing(from, spot), Math.max(gap(spot, point), 0));
  return point;
}

function Band({ band, class: name }: { band?: Polygon; class: string }) {
  return band ? <path class={`tt-band ${name}`} d={loop(band.points)} /> : null;
}

function Zones() {
  const { scenario, view, chosen } = useScene();
  const id = chosen?.own ? chosen.id : 0;
  const allowed = scenario.commanders.find((it) => it.id === id)?.zones ?? [scenario.units[id - 1]?.zone];
  return (
    <>
      {scenario.zones.map(({ name, side, from, to }, index) => {
        if (side !== view.side || !from || !to) return null;
        const outline = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
        return <path key={name} class={`tt-zone ${allowed.includes(index) ? "lit" : ""}`} d={loop(outline)} />;
      })}
    </>
  );
}

export function UnderMarks() {
  const { scenario, view, phase, tokens, chosen, offers } = useScene();
  const planning = usePlanning();
  const clip = useId();
  const { plan, hover, drill, target } = planning;
  const byId = (id: number) => tokens.find((token) => token.id === id);
  const bands = (chosen && planning.stepOf(chosen.id)) ?? (chosen && plan.has(chosen.id) ? undefined : offers);
  const moving = phase === Phase.MOVE;
  const reach = chosen?.unit?.orders?.reach ?? chosen?.commander?.reach;

  const route = ([id, pushed]: [number, Spot]) => {
    const token = byId(id);
    const landing = planning.stepOf(id)?.to;
    if (!token) return null;
    const to = landing ?? (planning.refusal ? token.spot : pushed);
    return (
      <g key={id}>
        {!hover && <Chalk token={token} spot={token.spot} class="tt-origin" />}
        <path class="tt-route" d={line([token.spot, to])} />
        {(planning.held || hover) && <Chalk token={token} spot={to} class="tt-landing" />}
        {(planning.held || hover) && <path class="tt-overreach" d={line([to, pushed])} />}
      </g>
    );
  };
  const attack = (kind: string, unit: number, enemy: number) => {
    const [from, to] = [byId(unit)?.spot, byId(enemy)?.spot];
    return from && to && <Arrow key={`${kind}${unit}`} class={kind} from={from} to={edgeOf(to, from)} />;
  };

  return (
    <g class="tt-marks">
      <clipPath id={clip}>
        <path d={loop(tableOutline(scenario))} />
      </clipPath>
      {phase === Phase.SET_UP && <Zones />}
      <g clip-path={`url(#${clip})`} class={phase === Phase.FIRE ? "tt-firing" : ""}>
        {phase === Phase.CHARGE ? (
          <Band band={offers?.chargeBand} class="charge" />
        ) : (
          <>
            <Band band={bands?.longBand} class="long" />
            <Band band={bands?.closeBand} class="close" />
          </>
        )}
        {moving && chosen?.canAct && !offers?.turnsOnly && (
          <circle class="tt-reach" r={reach} transform={placed(chosen.spot)} />
        )}
      </g>
      {moving && [...(hover ?? plan)].map(route)}
      {drill && chosen && (
        <Chalk token={chosen} spot={planning.stepOf(chosen.id)?.to ?? chosen.spot} class="tt-landing" />
      )}
      {chosen && target?.charge?.to && <Chalk token={chosen} spot={target.charge.to} class="tt-landing" />}
      {chosen && target && attack(target.barred ? "barred" : "aim", chosen.id, target.id)}
      {view.situation?.charges.map(({ unit, target: enemy }) => attack("declared", unit, enemy))}
    </g>
  );
}

function Targets() {
  const { tokens, offers, phase, view } = useScene();
  const { target, wary } = usePlanning();
  const { scale } = useLens();
  const over = (id: number, text: string, tone: string) => {
    const token = tokens.find((other) => other.id === id);
    if (!token) return null;
    return (
      <g key={id}>
        <Chalk token={token} spot={token.spot} grow={4 / scale} class={`tt-sights ${tone}`} />
        <Pinned at={{ x: token.spot.x, y: extent(corners(token.spot)).north }}>
          <Chip text={text} tone={tone} y={-18} />
        </Pinned>
      </g>
    );
  };
  const locked = (unit: number, enemy: number) => {
    const [charger, struck] = [unit, enemy].map((id) => tokens.find((token) => token.id === id)?.spot);
    return (
      charger &&
      struck && (
        <Pinned key={`melee${unit}`} at={edgeOf(struck, charger)}>
          <g class="tt-melee">
            <circle r="10" />
            <path d="M-5-5L6 6M5-5L-6 6M1 5l4-4M-1 5l-4-4" />
          </g>
        </Pinned>
      )
    );
  };
  return (
    <g class="tt-marks">
      {view.situation?.melees.map(({ unit, target: enemy }) => locked(unit, enemy))}
      {targetsOf(offers, phase).map(({ id, volley, charge }) => {
        const odds = volley ? `−${expected(volley.expectedLoss)}` : charge && `${percent(charge.winChance)} to win`;
        if (wary && id === target?.id) return over(id, "Friends at risk: again to fire", "warning");
        return odds && over(id, odds, id === target?.id ? "aimed" : "target");
      })}
      {target?.volley?.friendsAtRisk.map((id) => over(id, "At risk", "warning"))}
    </g>
  );
}

/** How far the spots reach from a point, in a direction. */
function reachOf(spots: readonly Spot[], from: Point, way: number): number {
  const along = (point: Point) => distance(from, point) * Math.cos(((bearing(from, point) - way) * Math.PI) / 180);
  return Math.max(...spots.flatMap(corners).map(along));
}

function costLine(steps: readonly Preview_Step[]): string {
  const [step] = steps;
  if (!step) return "";
  if (steps.length > 1) return `${steps.length} pieces`;
  return `${inches(step.cost?.total ?? 0)} spent, ${inches(step.reach)} left`;
}

function Control({ name, x, path }: { name: string; x: number; path: string }) {
  return (
    <g class={`tt-control ${name}`} data-control={name} transform={`translate(${x} 0)`}>
      <circle class="pad" r="22" />
      <circle r="15" />
      <path d={path} />
    </g>
  );
}

/** The turning handle, and beside the pieces in hand the cost and the buttons that settle the move. */
function Grip() {
  const { phase, selection, tokens, tool, scenario } = useScene();
  const planning = usePlanning();
  const lens = useLens();
  const { plan, hover, held, preview, refusal } = planning;
  const movers = selection.filter((token) => mayPush(token, phase));
  const inHand = movers.length > 0 ? movers : tokens.filter(({ id }) => plan.has(id)).slice(-1);
  if (inHand.length === 0 || tool === "ruler" || planning.sending) return null;

  const spots = inHand.map(planning.spotOf);
  const pivot = middle(spots);
  const leader = movers.find(({ unit }) => unit);
  const facing = leader ? planning.spotOf(leader).facing : 0;
  const nose = reachOf(spots, pivot, facing);
  const knob = offset(pivot, facing, nose + handle_px / lens.scale);

  const steps = inHand.flatMap(({ id }) => planning.stepOf(id) ?? []);
  const drawn = hover ? [...hover.values()] : spots;
  const { north, south } = extent([...drawn.flatMap(corners), ...(leader && !hover ? [knob] : [])]);
  const above = lens.toScreen(flipped({ x: 0, y: north })).y > 90 && north < scenario.height - 2 * inch;
  const away = above ? -1 : 1;
  const warned = Boolean(preview?.warnings.length);
  const text = refusal ? "Not allowed" : costLine(phase === Phase.MOVE ? steps : []);
  const settling = phase === Phase.MOVE && !held && !planning.drill && plan.size > 0;

  return (
    <>
      {leader && (
        <>
          <path class="tt-stalk" d={line([offset(pivot, facing, movers.length > 1 ? 0 : nose), knob])} />
          <Pinned at={knob}>
            <g class="tt-control turn" data-control="turn">
              <circle class="pad" r="20" />
              <circle r="10" />
              <path d="M4.6-2A5 5 0 1 0 4.3 2.6M5-5.6V-2H1.4" />
            </g>
          </Pinned>
        </>
      )}
      {(hover || plan.size > 0) && (
        <Pinned
          at={{
            x: Math.min(Math.max(middle(drawn).x, 70 / lens.scale), scenario.width - 70 / lens.scale),
            y: above ? north : south,
          }}
        >
          {text && (
            <Chip
              text={warned ? `${text} (!)` : text}
              tone={refusal ? "refused" : warned ? "warning" : ""}
              y={away * (settling ? 66 : 30)}
            />
          )}
          {settling && (
            <g transform={`translate(0 ${away * 34})`}>
              <Control name="discard" x={-23} path="M-5-5L5 5M5-5L-5 5" />
              {!refusal && <Control name="confirm" x={23} path="M-6 1l4 4 8-9" />}
            </g>
          )}
        </Pinned>
      )}
    </>
  );
}

export function OverMarks() {
  return (
    <>
      <Targets />
      <Grip />
    </>
  );
}

/** It is drawn here alone: nothing about it is sent. */
export function Ruler({ from, to }: { from: Point; to: Point }) {
  const { scale } = useLens();
  const length = distance(from, to);
  const way = bearing(from, to);
  const tick = (at: Point, pixels: number) =>
    line([offset(at, way, 0, -pixels / scale), offset(at, way, 0, pixels / scale)]);
  const ticks = Array.from({ length: Math.floor(length / inch) + 1 }, (_, at) =>
    tick(offset(from, way, at * inch), at % 6 ? 3 : 7),
  );
  const tape = line([from, to]) + ticks.join("") + tick(to, 7);
  return (
    <g class="tt-marks tt-ruler">
      <path class="backing" d={tape} />
      <path d={tape} />
      <Pinned at={between(from, to)}>
        <Chip text={inches(length)} y={-22} />
      </Pinned>
    </g>
  );
}
