import type { Point } from "./camera";

export interface GestureTarget {
  pan(by: Point): void;
  /** `at` is in client coordinates. */
  zoom(factor: number, at: Point): void;
}

const slop_px = 6;

function middleAndSpread(points: Iterable<Point>): Point & { spread: number } {
  const [a = { x: 0, y: 0 }, b = a] = points;
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

/** Drag, pinch and wheel on `element`, until `signal` aborts. A drag is not also a click. */
export function watchGestures(element: SVGSVGElement, target: GestureTarget, signal: AbortSignal): void {
  const pointers = new Map<number, Point>();
  /** Every finger that is down, also one whose drag a child has taken. */
  const fingers = new Map<number, Point>();
  let dragged = false;

  const touch = (event: PointerEvent) => {
    dragged &&= pointers.size > 0;
    if (event.pointerType !== "touch") return;
    if (event.isPrimary) fingers.clear();
    const [first] = fingers.keys();
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    if (first === undefined) return;
    if (!pointers.has(first)) {
      window.dispatchEvent(new PointerEvent("pointercancel", { pointerId: first, pointerType: "touch" }));
    }
    for (const [id, at] of fingers) if (!pointers.has(id)) pointers.set(id, at);
  };
  const press = (event: PointerEvent) => {
    if (event.button === 2) return;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  };
  const move = (event: PointerEvent) => {
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const last = pointers.get(event.pointerId);
    if (!last) return;
    if (!dragged && Math.hypot(event.clientX - last.x, event.clientY - last.y) < slop_px) return;
    dragged = true;
    const before = middleAndSpread(pointers.values());
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = middleAndSpread(pointers.values());
    target.pan({ x: after.x - before.x, y: after.y - before.y });
    if (before.spread > 0 && after.spread > 0) target.zoom(after.spread / before.spread, after);
  };
  const release = (event: PointerEvent) => {
    if (!event.isTrusted) return;
    fingers.delete(event.pointerId);
    pointers.delete(event.pointerId);
    // The click that ends a drag is dispatched before any timer.
    if (pointers.size === 0) setTimeout(() => (dragged &&= pointers.size > 0));
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    target.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)), { x: event.clientX, y: event.clientY });
  };

  element.addEventListener("pointerdown", touch, { signal, capture: true });
  element.addEventListener("pointerdown", press, { signal });
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", release, { signal, capture: true });
  window.addEventListener("pointercancel", release, { signal, capture: true });
  element.addEventListener("click", (event) => dragged && event.stopPropagation(), { signal, capture: true });
  element.addEventListener("wheel", wheel, { signal, passive: false });
}
