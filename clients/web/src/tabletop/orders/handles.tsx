import { useShown, useViewport } from "../../board/viewport";
import {
  bearing,
  corners,
  distance,
  extent,
  flipped,
  inch,
  line,
  middle,
  offset,
  type Point,
  type Spot,
} from "../geometry";
import { Phase, type Preview_Step } from "../messages";
import { mayPush, useScene } from "../scene";
import { spentAndLeft } from "../words";
import { partiesOf } from "./parties";
import { usePlanning } from "./planning";
import { Chip, chipCentre, FixedSize } from "./shapes";

const handle_px = 34;
/** What the buttons and the label need below the pieces. */
const label_room_px = 82;

/** How far the spots reach from a point, in a direction. */
function reachOf(spots: readonly Spot[], from: Point, way: number): number {
  const along = (point: Point) => distance(from, point) * Math.cos(((bearing(from, point) - way) * Math.PI) / 180);
  return Math.max(...spots.flatMap(corners).map(along));
}

function costLine(steps: readonly Preview_Step[]): string {
  const [step] = steps;
  if (!step) return "";
  if (steps.length > 1) return `${steps.length} pieces`;
  return spentAndLeft(step.cost?.total ?? 0, step.reach);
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
export function MoveHandles() {
  const { phase, selection, tokens, tool, scenario, offline } = useScene();
  const planning = usePlanning();
  const viewport = useViewport();
  const shown = useShown();
  const { plan, hover, held, preview, refusal } = planning;
  const movers = selection.filter((token) => mayPush(token, phase));
  const inHand = movers.length > 0 ? movers : tokens.filter(({ id }) => plan.has(id)).slice(-1);
  if (inHand.length === 0 || tool === "ruler" || planning.sending || offline) return null;

  const [party = []] = partiesOf(inHand, phase);
  const spots = party.map(planning.spotOf);
  const pivot = middle(spots);
  const leader = party.find((token) => token.unit && movers.includes(token));
  const facing = leader ? planning.spotOf(leader).facing : 0;
  const nose = reachOf(spots, pivot, facing);
  const knob = offset(pivot, facing, nose + handle_px / viewport.scale);

  const steps = inHand.flatMap(({ id }) => planning.stepOf(id) ?? []);
  const drawn = hover ? party.map(({ id, spot }) => hover.get(id) ?? spot) : spots;
  const { north, south } = extent([...drawn.flatMap(corners), ...(leader && !hover ? [knob] : [])]);
  const above = viewport.toScreen(flipped({ x: 0, y: north })).y > 90 && north < scenario.height - 2 * inch;
  const lowest = shown ? label_room_px / viewport.scale - shown.y - shown.height : south;
  const away = above ? -1 : 1;
  const warned = Boolean(preview?.warnings.length);
  const cost = costLine(phase === Phase.MOVE ? steps : []);
  const text = refusal ? "Not allowed" : cost && warned ? `${cost} (!)` : cost;
  const settling = phase === Phase.MOVE && !held && !planning.drill && plan.size > 0;

  return (
    <>
      {leader && (
        <>
          <path class="tt-handle-stem" d={line([offset(pivot, facing, party.length > 1 ? 0 : nose), knob])} />
          <FixedSize at={knob}>
            <g class="tt-control turn" data-control="turn">
              <circle class="pad" r="20" />
              <circle r="10" />
              <path d="M4.6-2A5 5 0 1 0 4.3 2.6M5-5.6V-2H1.4" />
            </g>
          </FixedSize>
        </>
      )}
      {(hover || plan.size > 0) && (
        <FixedSize
          at={{
            x: chipCentre(text, middle(drawn).x, scenario.width, viewport.scale),
            y: above ? north : Math.max(south, lowest),
          }}
        >
          {text && (
            <Chip text={text} tone={refusal ? "refused" : warned ? "warning" : ""} y={away * (settling ? 66 : 30)} />
          )}
          {settling && (
            <g transform={`translate(0 ${away * 34})`}>
              <Control name="discard" x={-23} path="M-5-5L5 5M5-5L-5 5" />
              {!refusal && <Control name="confirm" x={23} path="M-6 1l4 4 8-9" />}
            </g>
          )}
        </FixedSize>
      )}
    </>
  );
}
