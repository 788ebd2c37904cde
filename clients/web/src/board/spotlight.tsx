// A place on the map that something outside the board, such as a line of the dispatch, points out.
import { useEffect } from "preact/hooks";
import { Store, useStore } from "../design/store";
import type { Point } from "./camera";

const radius_px = 34;
const lit = new Store<Point | undefined>(undefined);

/** The viewport goes to the place and rings it, until the next press. */
export function pointOut(place: Point): void {
  lit.set({ ...place });
}

export function Spotlight({ scale, reveal }: { scale: number; reveal(place: Point): void }) {
  const place = useStore(lit);
  useEffect(() => () => lit.set(undefined), []);
  useEffect(() => {
    if (!place) return;
    reveal(place);
    const stop = new AbortController();
    for (const press of ["pointerdown", "keydown"]) {
      window.addEventListener(press, () => lit.set(undefined), { signal: stop.signal, capture: true });
    }
    return () => stop.abort();
  }, [place]);
  if (!place) return null;
  return (
    <g class="spotlight" transform={`translate(${place.x} ${place.y}) scale(${1 / scale})`}>
      <circle r={radius_px} />
      <circle r={radius_px} />
    </g>
  );
}
