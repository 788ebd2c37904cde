// A double click, a bouncing finger or a held key is one wish. Once it has done something weighty, the rest is dropped.
import { showNote } from "./notices";

const pause_ms = 600;
const same_spot_px = 12;
/** A double click needs no remark, but whoever goes on pressing should learn why nothing happens. */
const explained_press = 3;

/** Presses of one key, or on one spot, with no pause and no other press between them. */
interface Run {
  key?: string;
  x: number;
  y: number;
  lastAt: number;
  presses: number;
  spent: boolean;
}

let run: Run | undefined;

/** Call it when a press gives an order, or puts up something that the same press again would make final. */
export function ignoreRepeats(): void {
  if (run) run.spent = true;
}

/** Counts a press, and says whether to drop it. */
function repeats(event: Event, { key, x, y }: Pick<Run, "key" | "x" | "y">, held = false): boolean {
  const at = event.timeStamp;
  const same = run && run.key === key && Math.hypot(run.x - x, run.y - y) <= same_spot_px;
  if (!run || !same || (!held && at - run.lastAt > pause_ms)) run = { key, x, y, lastAt: at, presses: 0, spent: false };
  run.lastAt = at;
  if (!held && ++run.presses === explained_press && run.spent) {
    showNote("Quick presses count as one. Wait a moment, and press again.");
  }
  return run.spent;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Arrows and brackets steer, and typing is typing: those are meant to be repeated. */
function commands({ key, target }: KeyboardEvent): boolean {
  if (key === "Enter") return true;
  return /^[a-z ]$/i.test(key) && !(target instanceof Element && target.matches("input, textarea"));
}

export function watchRepeats(): void {
  let dropping = false;
  const onKey = (event: KeyboardEvent) => {
    if (repeats(event, { key: event.key, x: 0, y: 0 }, event.repeat) && commands(event)) drop(event);
  };
  const onPointer = (event: PointerEvent) => {
    dropping = event.isPrimary && repeats(event, { x: event.clientX, y: event.clientY });
    if (dropping) drop(event);
  };
  // A click that a key made has no `detail`.
  const onClick = (event: MouseEvent) => dropping && event.detail > 0 && drop(event);
  window.addEventListener("keydown", onKey, { capture: true });
  window.addEventListener("pointerdown", onPointer, { capture: true });
  window.addEventListener("click", onClick, { capture: true });
}
