// What is marked on the table while an order is drawn: zones, arcs, routes and targets.

import { useId } from "preact/hooks";
import { useShown, useViewport } from "../../board/viewport";
import {
  bearing,
  corners,
  distance,
  edges,
  extent,
  gap,
  line,
  loop,
  middle,
  offset,
  type Point,
  placed,
  rectangle,
  type Spot,
  turnBetween,
  xy,
} from "../geometry";
import { tableOutline } from "../map/terrain";
import { Phase, type Polygon } from "../messages";
import { reachOf, sideOf } from "../pieces/tokens";
import { useScene } from "../scene";
import { inches } from "../words";
import { targetsOf } from "./drafts";
import { usePlanning } from "./planning";
import { Arrow, Chip, chipCentre, edgeOf, FixedSize, PieceOutline } from "./shapes";

/** The server gives a band's curves as chords about the unit's corners; they are drawn as arcs again. */
function Band({ band, spot, name }: { band?: Polygon; spot?: Spot; name: string }) {
  const [first] = band?.points ?? [];
  if (!band || !first || !spot) return null;
  const range = Math.max(...band.points.map((point) => gap(spot, point)));
  const pivots = corners(spot);
  const stroke = ([from, to]: [Point, Point]) => {
    const pivot = pivots.find((corner) => [from, to].every((end) => Math.abs(distance(corner, end) - range) < 3));
    const clockwise = pivot && turnBetween(bearing(pivot, from), bearing(pivot, to)) > 0;
    return pivot ? `A${range} ${range} 0 0 ${Number(clockwise)} ${xy(to)}` : `L${xy(to)}`;
  };
  return (
    <>
      <path class={`tt-band ${name}`} d={`M${xy(first)}${edges(band.points).map(stroke).join("")}`} />
      <FixedSize at={offset(offset(spot, spot.facing, spot.depth / 2, spot.front / 2), spot.facing + 22, range)}>
        <text class="tt-range" y="4">
          {name} {inches(range)}
        </text>
      </FixedSize>
    </>
  );
}

/** A phone shows only the near edge of the zone, so the label comes as far as it must to be whole. */
function ZoneLabel({ text, outline }: { text: string; outline: readonly Point[] }) {
  const { scale } = useViewport();
  const shown = useShown();
  const { west, east } = extent(outline);
  if (!shown || east < shown.x || west > shown.x + shown.width) return null;
  const { x, y } = middle(outline);
  return (
    <FixedSize at={{ x: shown.x + chipCentre(text, x - shown.x, shown.width, scale), y }}>
      <Chip text={text} tone="side" />
    </FixedSize>
  );
}

/** The viewer's own zones at set-up; and until an enemy has been seen, where the enemy began, which all may know. */
function Zones() {
  const { scenario, view, chosen, phase, sides, tokens } = useScene();
  const id = chosen?.own ? chosen.id : 0;
  const allowed = scenario.commanders.find((it) => it.id === id)?.zones ?? [scenario.units[id - 1]?.zone];
  const zones = scenario.zones.flatMap(({ side, from, to }, index) =>
    from && to ? [{ side, index, outline: rectangle(from, to) }] : [],
  );
  const early = view.situation?.turn === 0 || view.situation?.beforeAlarm;
  const groping = view.side && early && tokens.every(({ own }) => own);
  const theirs = groping ? zones.filter(({ side }) => side !== view.side) : [];
  const enemy = theirs[0] && sideOf(theirs[0].side, sides);
  return (
    <>
      {enemy && (
        <g class={enemy.class}>
          <path class="tt-their-zone" d={theirs.map(({ outline }) => loop(outline)).join("")} />
          <ZoneLabel text={`${enemy.name} set up here`} outline={theirs[0]?.outline ?? []} />
        </g>
      )}
      {phase === Phase.SET_UP &&
        zones.map(
          ({ side, index, outline }) =>
            side === view.side && (
              <path key={index} class={`tt-zone ${allowed.includes(index) ? "lit" : ""}`} d={loop(outline)} />
            ),
        )}
    </>
  );
}

export function UnderMarks() {
  const { scenario, view, phase, tokens, chosen, offers } = useScene();
  const planning = usePlanning();
  const clip = useId();
  const { plan, hover, onward, drill, target } = planning;
  const byId = (id: number) => tokens.find((token) => token.id === id);
  const step = chosen && planning.stepOf(chosen.id);
  const bands = step ?? (chosen && plan.has(chosen.id) ? undefined : offers);
  const stand = step?.to ?? chosen?.spot;
  const moving = phase === Phase.MOVE;

  const route = ([id, pushed]: [number, Spot]) => {
    const token = byId(id);
    const landing = planning.stepOf(id)?.to;
    if (!token) return null;
    const to = landing ?? (planning.refusal ? token.spot : pushed);
    return (
      <g key={id}>
        {!hover && !onward && <PieceOutline token={token} spot={token.spot} class="tt-origin" />}
        <path class="tt-route" d={line([token.spot, to])} />
        {(planning.held || hover || onward) && <PieceOutline token={token} spot={to} class="tt-landing" />}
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
      <Zones />
      <g clip-path={`url(#${clip})`} class={phase === Phase.FIRE ? "tt-firing" : ""}>
        {phase === Phase.CHARGE ? (
          <Band band={offers?.chargeBand} spot={chosen?.spot} name="charge" />
        ) : (
          <>
            <Band band={bands?.longBand} spot={stand} name="long" />
            <Band band={bands?.closeBand} spot={stand} name="close" />
          </>
        )}
        {moving && chosen?.canAct && !offers?.turnsOnly && (
          <circle class="tt-reach" r={reachOf(chosen)} transform={placed(chosen.spot)} />
        )}
      </g>
      {moving && [...(hover ?? onward ?? plan)].map(route)}
      {drill && chosen && <PieceOutline token={chosen} spot={step?.to ?? chosen.spot} class="tt-landing" />}
      {chosen && target?.charge?.to && <PieceOutline token={chosen} spot={target.charge.to} class="tt-landing" />}
      {chosen && target && attack(target.barred ? "barred" : "aim", chosen.id, target.id)}
      {view.situation?.charges.map(({ unit, target: enemy }) => attack("declared", unit, enemy))}
    </g>
  );
}

export function Targets() {
  const { tokens, offers, phase, view } = useScene();
  const { target, preview, spotOf, atRisk } = usePlanning();
  const { scale } = useViewport();
  // A target is only outlined: its odds are in the panel, where they cover none of the fight.
  const over = (id: number, tone: string) => {
    const token = tokens.find((other) => other.id === id);
    if (!token) return null;
    const spot = preview?.steps.findLast((step) => step.id === id)?.to ?? spotOf(token);
    return <PieceOutline key={id} token={token} spot={spot} grow={4 / scale} class={`tt-sights ${tone}`} />;
  };
  const locked = (unit: number, enemy: number) => {
    const [charger, struck] = [unit, enemy].map((id) => tokens.find((token) => token.id === id)?.spot);
    return (
      charger &&
      struck && (
        <FixedSize key={`melee${unit}`} at={edgeOf(struck, charger)}>
          <g class="tt-melee">
            <circle r="10" />
            <path d="M-5-5L6 6M5-5L-6 6M1 5l4-4M-1 5l-4-4" />
          </g>
        </FixedSize>
      )
    );
  };
  return (
    <g class="tt-marks">
      {view.situation?.melees.map(({ unit, target: enemy }) => locked(unit, enemy))}
      {targetsOf(offers, phase).map(({ id, barred }) => !barred && over(id, id === target?.id ? "aimed" : "target"))}
      {atRisk.map((id) => over(id, "warning"))}
    </g>
  );
}
