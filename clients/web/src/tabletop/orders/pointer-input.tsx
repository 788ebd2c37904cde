// The pointer on the table: pushing and turning trays, pointing at ground and targets, the lasso and the ruler.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useViewport } from "../../board/viewport";
import { useHotkey } from "../../design/hotkeys";
import { announce, showNote, showRefusal } from "../../design/notices";
import { ignoreRepeats } from "../../design/repeats";
import { bearing, distance, flipped, inside, loop, middle, type Point, rectangle, turnBetween } from "../geometry";
import { featureAt, tableOutline } from "../map/terrain";
import { Phase } from "../messages";
import { reachOf, type Token, tokenAt } from "../pieces/tokens";
import { mayPush, useScene } from "../scene";
import { inches } from "../words";
import { bodiesOf, takeInHand } from "./bodies";
import { targetsOf } from "./drafts";
import { arrowStep, arrows } from "./keys";
import { partiesOf } from "./parties";
import { carriedBy, centredOn, turnBy, usePlanning } from "./planning";
import { Ruler } from "./shapes";

const slop_px = 4;
const knob_px = 12;
const reach_px = { mouse: 5, finger: 18 };
/** A facing this close to a point of the compass, or to where it began, is drawn onto it. */
const snap_degrees = 4;
/** Ground this many moves away is still near, since a road may take a unit past its ring. */
const goal_reach = 1.5;

interface Drag {
  begin?(): void;
  move?(point: Point): void;
  end?(point: Point): void;
  /** The finger turned out to be one of a pinch. */
  cancel?(): void;
}

function snappedTurn(facing: number, turn: number): number {
  const pulls = [0, Math.round((facing + turn) / 45) * 45 - facing];
  return pulls.find((pull) => Math.abs(pull - turn) <= snap_degrees) ?? turn;
}

function isOnKnob({ target, clientX, clientY }: MouseEvent): boolean {
  const box = target instanceof Element ? target.closest("[data-control=turn]")?.getBoundingClientRect() : undefined;
  return Boolean(box && Math.hypot(box.x + box.width / 2 - clientX, box.y + box.height / 2 - clientY) <= knob_px);
}

export function PointerInput({ children }: { children: ComponentChildren }) {
  const scene = useScene();
  const planning = usePlanning();
  const viewport = useViewport();
  const { phase, tool, selection, chosen } = scene;
  const [measure, setMeasure] = useState<[Point, Point]>();
  const [lasso, setLasso] = useState<Point[]>();
  const pointer = useRef({ mouse: true, dragged: false, stop: new AbortController() }).current;
  const movers = selection.filter((token) => mayPush(token, phase));
  const targets = targetsOf(scene.offers, phase);

  useLayoutEffect(() => setMeasure(undefined), [tool]);
  useEffect(() => () => pointer.stop.abort(), []);
  const stretch = (event: KeyboardEvent) => {
    const start = chosen ? planning.spotOf(chosen) : middle(tableOutline(scene.scenario));
    const [from, to] = measure ?? [start, start];
    const step = arrowStep(event);
    const end = { x: to.x + step.x, y: to.y + step.y };
    setMeasure([from, end]);
    announce(inches(distance(from, end)));
  };
  useHotkey(Object.keys(arrows), "Stretch the ruler", tool === "ruler" ? stretch : undefined);

  const pointOf = (event: MouseEvent) => flipped(viewport.toBoard(event));
  const marked = (event: MouseEvent, name: string) =>
    event.target instanceof Element ? event.target.closest(`[${name}]`)?.getAttribute(name) : undefined;
  const tokenNear = (point: Point, pixels: number) =>
    tokenAt(scene.tokens, point, pixels / viewport.scale, planning.spotOf);
  const tokenUnder = (event: MouseEvent) => {
    const id = Number(marked(event, "data-tag"));
    const reach = pointer.mouse ? reach_px.mouse : reach_px.finger;
    const tagged = scene.tokens.find((token) => token.id === id);
    return tokenNear(pointOf(event), 0) ?? tagged ?? tokenNear(pointOf(event), reach);
  };
  const marching = phase === Phase.MOVE && tool === "hand" && movers.some((token) => reachOf(token) > 0);
  const isNear = (point: Point) =>
    marching &&
    distance(middle(movers.map(({ spot }) => spot)), point) <= goal_reach * Math.max(...movers.map(reachOf));

  const lettingGo: Drag = { end: () => planning.release(), cancel: () => planning.release(planning.plan) };
  const pushing = (token: Token, from: Point): Drag => {
    const taken = movers.includes(token) ? movers : [token];
    const transform = planning.take(taken);
    return {
      begin: () => scene.select(taken.map(({ id }) => id)),
      move: (to) => transform(carriedBy({ x: to.x - from.x, y: to.y - from.y }), true),
      ...lettingGo,
    };
  };
  const turning = (from: Point): Drag => {
    const transform = planning.take(movers);
    const [handled = []] = partiesOf(movers, phase);
    const [leader] = handled.filter(({ unit }) => unit).map(planning.spotOf);
    const pivot = middle(handled.map(planning.spotOf));
    const turn = (to: Point) => snappedTurn(leader?.facing ?? 0, turnBetween(bearing(pivot, from), bearing(pivot, to)));
    return {
      move: (to) => transform(turnBy(turn(to)), true),
      ...lettingGo,
    };
  };
  const gathering = (from: Point): Drag => ({
    move: (to) => setLasso(rectangle(from, to)),
    end(to) {
      const caught = scene.tokens.filter((token) => token.own && inside(rectangle(from, to), planning.spotOf(token)));
      scene.select([...new Set([...selection.filter(({ own }) => own), ...caught])].map(({ id }) => id));
      scene.setTool("hand");
      setLasso(undefined);
    },
    cancel: () => setLasso(undefined),
  });
  const explaining = (token: Token): Drag => ({
    async begin() {
      scene.select([token.id]);
      const answer = await scene.gameApi?.offers(token.id);
      const barred = answer?.value?.moveBarred;
      if (barred) showRefusal({ message: barred.text, rule: barred.rule });
      else if (answer?.refusal) showRefusal(answer.refusal);
    },
  });
  const dragFor = (event: PointerEvent): Drag | undefined => {
    const from = pointOf(event);
    const token = tokenUnder(event);
    const control = marked(event, "data-control");
    if (tool === "ruler") return { move: (to) => setMeasure([from, to]), cancel: () => setMeasure(measure) };
    // In a crowd the controls lie over other trays, which only the handle's knob itself keeps from being dragged.
    const beneath = control && !isOnKnob(event) ? tokenNear(from, 0) : undefined;
    if (beneath && mayPush(beneath, phase)) return pushing(beneath, from);
    if (control) return control === "turn" ? turning(from) : {};
    if (token && mayPush(token, phase)) return pushing(token, from);
    if (token?.own && scene.gameApi) return explaining(token);
    return event.shiftKey || tool === "group" ? gathering(from) : undefined;
  };

  const press = (down: PointerEvent) => {
    if (down.button !== 0 || !down.isPrimary) return;
    pointer.mouse = down.pointerType === "mouse";
    pointer.dragged = false;
    const drag = dragFor(down);
    if (!drag) return;
    down.stopPropagation();
    pointer.stop.abort();
    pointer.stop = new AbortController();
    const { signal } = pointer.stop;
    const move = (event: PointerEvent) => {
      if (event.pointerId !== down.pointerId) return;
      if (!pointer.dragged) {
        if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < slop_px) return;
        pointer.dragged = true;
        drag.begin?.();
      }
      drag.move?.(pointOf(event));
    };
    const end = (event: PointerEvent) => {
      if (event.pointerId !== down.pointerId) return;
      pointer.stop.abort();
      if (!pointer.dragged) return;
      if (event.type === "pointerup") drag.end?.(pointOf(event));
      else drag.cancel?.();
    };
    window.addEventListener("pointermove", move, { signal });
    window.addEventListener("pointerup", end, { signal });
    window.addEventListener("pointercancel", end, { signal });
  };

  const hover = (event: PointerEvent) => {
    if (event.pointerType !== "mouse" || tool !== "hand") return;
    if (event.buttons !== 0) return planning.hoverAt(undefined);
    const token = tokenUnder(event);
    const open = !token && !event.shiftKey && !marked(event, "data-control");
    const blank = planning.plan.size === 0 && !planning.drill;
    planning.hoverAt(open && blank && isNear(pointOf(event)) ? pointOf(event) : undefined);
    const target = targets.find(({ id }) => id === token?.id);
    if (target && !target.barred && target.id !== planning.target?.id && !planning.eager) planning.aimAt(target.id);
  };

  const tapPiece = (token: Token, adding: boolean) => {
    const target = targets.find(({ id }) => id === token.id);
    const others = selection.filter((other) => other.own && other !== token).map(({ id }) => id);
    const command = token === chosen ? bodiesOf(scene).find(({ leader }) => leader === token.id) : undefined;
    if (target) {
      ignoreRepeats();
      // A mouse has seen the odds by pointing. A finger has not, and may have meant the ground: it fires by the button.
      planning.aimAt(target.id, pointer.mouse || phase === Phase.CHARGE);
    } else if (adding && token.own) scene.select(selection.includes(token) ? others : [...others, token.id]);
    else if (command) takeInHand(command, scene);
    else scene.select(token === chosen ? [] : [token.id]);
  };
  const tapGround = (point: Point) => {
    if (marching) {
      ignoreRepeats();
      planning.take(movers)(centredOn(point));
    } else if (selection.length > 0) scene.select([]);
    else scene.setGround(featureAt(scene.scenario, point, reach_px.finger / 2 / viewport.scale));
  };
  const tap = (event: MouseEvent) => {
    if (pointer.dragged) return;
    const control = marked(event, "data-control");
    const point = pointOf(event);
    // A finger cannot hover to find open ground, so where a move may go, only a tray itself is in its way.
    const token = !pointer.mouse && isNear(point) ? tokenNear(point, reach_px.mouse) : tokenUnder(event);
    if (tool === "ruler") setMeasure(measure && distance(...measure) === 0 ? [measure[0], point] : [point, point]);
    else if (control === "confirm") planning.confirm();
    else if (control === "discard") planning.discard();
    // The handle stands just where a finger points to go forward.
    else if (control && (!marching || (pointer.mouse && isOnKnob(event)))) showNote("Drag the gold handle to turn.");
    else if (token) tapPiece(token, event.shiftKey || tool === "group");
    else if (!event.shiftKey && tool === "hand") tapGround(point);
  };

  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: the list of units and the panel say all this in words
    <g
      class={`tt-pointer ${tool} ${planning.held ? "holding" : ""}`}
      aria-hidden="true"
      onPointerDown={press}
      onPointerMove={hover}
      onPointerLeave={() => planning.hoverAt(undefined)}
      onClick={tap}
    >
      <path class="tt-hit-area" d={loop(tableOutline(scene.scenario))} />
      {children}
      {lasso && <path class="tt-lasso" d={loop(lasso)} />}
      {measure && <Ruler from={measure[0]} to={measure[1]} />}
    </g>
  );
}
