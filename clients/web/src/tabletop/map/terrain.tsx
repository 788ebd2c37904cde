import type { VNode } from "preact";
import {
  between,
  extent,
  inch,
  inside,
  line,
  loop,
  middle,
  nearLine,
  offset,
  type Point,
  placed,
  rectangle,
  xy,
} from "../geometry";
import { type Scenario, type Terrain, TerrainKind } from "../messages";
import { counted } from "../words";
import * as paths from "./paths";

const label_size = 100;

export function tableOutline({ width, height }: Scenario): Point[] {
  return rectangle({ x: 0, y: 0 }, { x: width, y: height });
}

/** The uppermost feature at a point. */
export function featureAt(scenario: Scenario, point: Point, reach: number): Terrain | undefined {
  return scenario.terrain.findLast(({ kind, outline }) =>
    kind === TerrainKind.FENCE ? nearLine(outline, point, reach) : inside(outline, point),
  );
}

/** A small table is shown larger, so what is not to scale is drawn smaller on it. */
function lettering({ width }: Scenario): number {
  return Math.min(Math.max(width / (72 * inch), 0.65), 1);
}

function isUpright({ outline }: Terrain): boolean {
  const { west, east, south, north } = extent(outline);
  return north - south > 3 * (east - west);
}

function underLabel(feature: Terrain, point: Point): boolean {
  const at = feature.labelAt;
  if (!at || !feature.label) return false;
  const ends = [-1, 1].map((way) => offset(at, isUpright(feature) ? 0 : 90, way * feature.label.length * 27));
  return nearLine(ends, point, 85);
}

function Building({ outline, look }: Terrain) {
  const { west, east, south, north } = extent(outline);
  const centre = middle(outline);
  const ridge = [-1, 1].map((way) => offset(centre, 90, (way * Math.max(east - west - (north - south), 0)) / 2));
  const hips = outline.map((corner) => line([corner, ridge[corner.x < centre.x ? 0 : 1] ?? centre]));
  return (
    <>
      <path class="tt-shadow" d={loop(outline)} transform="translate(16 16)" />
      <path class="tt-building" d={loop(outline)} />
      <path class="tt-roof" d={look === "church" ? `M${xy(centre)}m0-62v124m-40-82h80` : line(ridge) + hips.join("")} />
    </>
  );
}

function Campfires({ outline }: Terrain) {
  const { west, east, south, north } = extent(outline);
  const [from, to] = [outline[0] ?? middle(outline), middle(outline)];
  const count = Math.max(2, Math.round(Math.max(east - west, north - south) / 300));
  const upright = north - south > east - west;
  const fires = Array.from({ length: count }, (_, at) => {
    const place = between({ x: west, y: south }, { x: east, y: north }, (at + 0.6) / count);
    const aside = between(to, from, at % 2 ? 0.25 : -0.25);
    return upright ? { x: aside.x, y: place.y } : { x: place.x, y: aside.y };
  });
  return (
    <>
      <path class="tt-lane" d={loop(outline)} />
      {fires.map((fire) => (
        <circle key={xy(fire)} class="tt-firelight" r="150" transform={placed(fire)} />
      ))}
      <path class="tt-ink" d={fires.map((fire) => `M${xy(fire)}m-26 14l52 16m0-16l-52 16`).join("")} />
      <path class="tt-flame" d={paths.flames(fires)} />
    </>
  );
}

function drawn(feature: Terrain, index: number, scenario: Scenario): VNode {
  const { kind, look, outline } = feature;
  const random = paths.seededRandom(index);
  const shape = loop(outline);
  const strewn = (spacing: number, inset: number) =>
    paths
      .strewn(outline, spacing, inset, random)
      .filter((point) => !scenario.terrain.some((it) => underLabel(it, point)));

  if (kind === TerrainKind.FENCE) return <path class="tt-fence" d={paths.rails(outline)} />;
  if (kind === TerrainKind.BUILDING) return <Building {...feature} />;
  if (look === "campfires") return <Campfires {...feature} />;
  if (kind === TerrainKind.WOODS) {
    const { crowns, shade, trunks } = paths.trees(strewn(122, 26), random);
    return (
      <>
        <path class="tt-woods" d={shape} />
        <path class="tt-ink" d={trunks} />
        <path class="tt-crowns" d={crowns} />
        <path class="tt-foliage" d={shade} />
      </>
    );
  }
  if (kind === TerrainKind.HILL) {
    return (
      <>
        <path class="tt-hill" d={shape} />
        <path class="tt-hachures" d={paths.hachures(outline, random)} />
      </>
    );
  }
  if (look === "water") {
    return (
      <>
        <path class="tt-banks" d={shape} />
        <path class="tt-water" d={paths.meander(outline, isUpright(feature))} />
        <path class="tt-current" d={paths.streaks(outline, 70, random)} />
      </>
    );
  }
  if (look === "swamp") {
    const clumps = strewn(135, 40);
    return (
      <>
        <path class="tt-marsh" d={shape} />
        <path class="tt-current" d={paths.ripples(clumps, random)} />
        <path class="tt-reeds" d={paths.tufts(clumps)} />
      </>
    );
  }
  const rough = kind === TerrainKind.ROUGH && look !== "field";
  return (
    <>
      <path class={rough ? "tt-rough" : "tt-field"} d={shape} />
      <path class="tt-faint" d={rough ? paths.stones(strewn(130, 35)) : paths.furrows(outline)} />
    </>
  );
}

export function Label({ feature, scenario }: { feature: Terrain; scenario: Scenario }) {
  const { label, labelAt, kind, look, points } = feature;
  if (!label || !labelAt) return null;
  const wet = look === "water" || look === "swamp";
  return (
    <text
      class={`tt-label ${wet ? "wet" : ""} ${kind === TerrainKind.BUILDING ? "built" : ""}`}
      font-size={label_size}
      transform={`${placed({ ...labelAt, facing: isUpright(feature) ? -90 : 0 })} scale(${lettering(scenario)})`}
    >
      {label}
      {points > 0 && (
        <tspan class="tt-prize" x="0" dy={label_size}>
          {counted(points, "point")}
        </tspan>
      )}
    </text>
  );
}

/** In the first corner that has room for it. */
function CompassRose({ scenario }: { scenario: Scenario }) {
  const { width, height } = scenario;
  const size = lettering(scenario);
  const places = [480 * size, 900 * size].flatMap((inset) =>
    [width - inset, inset].flatMap((x) => [height - inset, inset].map((y) => ({ x, y }))),
  );
  const isClear = (place: Point) =>
    [0, 90, 180, 270].every((way) => !featureAt(scenario, offset(place, way, 260), 200));
  const place = places.find(isClear);
  if (!place) return null;
  return (
    <g class="tt-rose" transform={`${placed(place)} scale(${size})`}>
      <circle r="150" />
      <circle r="132" />
      <path d={paths.star(4, 150, 34)} transform="rotate(45)" />
      <path d={paths.star(4, 235, 44)} />
      <path class="inked" d="M0 0V-235L31-31ZH235L31 31ZV235L-31 31ZH-235L-31-31Z" />
      <path class="inked" d="M-26-268v-72h10l40 54v-54h2v72h-6l-44-58v58z" />
    </g>
  );
}

function meadow(scenario: Scenario): VNode {
  const random = paths.seededRandom(scenario.width);
  const open = (spacing: number) =>
    paths.strewn(tableOutline(scenario), spacing, 90, random).filter((point) => !featureAt(scenario, point, 60));
  return (
    <>
      <path class="tt-paper" d={loop(tableOutline(scenario))} />
      <path
        class="tt-sward"
        d={open(900)
          .map(
            (point) => `M${xy(point)}m-210 0h${Math.round(random(200, 460))}m-260 34h${Math.round(random(120, 300))}`,
          )
          .join("")}
      />
      <path class="tt-grass" d={paths.tufts(open(390).filter(() => random(0, 1) < 0.6))} />
    </>
  );
}

/** All the verges are drawn first, so that none runs across a junction. */
function Roads({ roads }: { roads: readonly Terrain[] }) {
  const each = (name: string) => roads.map(({ outline }, at) => <path key={at} class={name} d={loop(outline)} />);
  return (
    <>
      {each("tt-verge")}
      {each("tt-road")}
      <path
        class="tt-faint"
        d={roads.map(({ outline }, at) => paths.streaks(outline, 120, paths.seededRandom(at))).join("")}
      />
    </>
  );
}

/** The ground, in the colours of whatever holds it. Roads run over the land, and under what is built on it. */
export function Ground({ scenario, plain }: { scenario: Scenario; plain?: boolean }) {
  const isBuilt = ({ kind }: Terrain) => kind === TerrainKind.FENCE || kind === TerrainKind.BUILDING;
  const isRoad = ({ kind }: Terrain) => kind === TerrainKind.ROAD;
  const layer = (holds: (feature: Terrain) => boolean) =>
    scenario.terrain.map(
      (feature, index) =>
        holds(feature) && (
          <g key={index} class={feature.points > 0 ? "tt-objective" : undefined}>
            {drawn(feature, index, scenario)}
          </g>
        ),
    );
  return (
    <>
      {meadow(scenario)}
      {layer((feature) => !isBuilt(feature) && !isRoad(feature))}
      <Roads roads={scenario.terrain.filter(isRoad)} />
      {layer(isBuilt)}
      {!plain && <CompassRose scenario={scenario} />}
    </>
  );
}
