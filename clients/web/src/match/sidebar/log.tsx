import type { ComponentProps, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogLine } from "../../board/interface";
import { Button } from "../../design/buttons";
import { Dice } from "../../design/dice";
import { RuleLink } from "../../design/rule-link";
import { type Side, SideMark } from "../../design/sides";
import type { Snapshot } from "../state/snapshot";
import "./log-and-chat.css";

const page_lines = 120;
const near_end_px = 60;

/** Keeps the tab that holds the element scrolled to its end, unless the reader has scrolled back. */
export function useAutoScroll<E extends HTMLElement>(change: unknown): RefObject<E> {
  const element = useRef<E>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    const box = element.current?.closest(".tab-body");
    if (!box) return;
    // The box also scrolls when a neighbour changes its size, which is no wish of the reader's.
    let handled = false;
    const follow = () => following.current && box.scrollTo(0, box.scrollHeight);
    const note = () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < near_end_px;
      if (atEnd || handled) following.current = atEnd;
    };
    const stop = new AbortController();
    const options = { signal: stop.signal, passive: true };
    const resized = new ResizeObserver(follow);
    follow();
    resized.observe(box);
    box.addEventListener("scroll", note, options);
    for (const input of ["wheel", "pointerdown", "touchmove", "keydown"]) {
      box.addEventListener(input, () => (handled = true), options);
    }
    return () => {
      resized.disconnect();
      stop.abort();
    };
  }, [change]);
  return element;
}

function Entry({ line, sides, fresh }: { line: LogLine; sides: readonly Side[]; fresh: boolean }) {
  const side = sides.find(({ id }) => id === line.side);
  const dice = line.rolls?.length ? <Dice rolls={line.rolls} tumbling={fresh} /> : undefined;
  return (
    <li class={`${line.weight ?? ""} ${side?.class ?? ""}`}>
      {side && <SideMark side={side} />}
      {line.text} {line.rule && line.weight !== "heading" && <RuleLink rule={line.rule} />}{" "}
      {dice && line.detail ? (
        <details open={fresh}>
          <summary title="How it was worked out">{dice}</summary>
          <p class="log-detail">{line.detail}</p>
        </details>
      ) : (
        (dice ?? (line.detail && <p class="log-detail">{line.detail}</p>))
      )}
    </li>
  );
}

/** The last `count` lines up to and including a snapshot, oldest first. */
export function recentLines(snapshots: readonly Snapshot[], index: number, count: number) {
  const rows: { key: string; line: LogLine; fresh: boolean }[] = [];
  for (let at = index; at >= 0 && rows.length < count; at--) {
    rows.unshift(...(snapshots[at]?.lines ?? []).map((line, n) => ({ key: `${at}.${n}`, line, fresh: at === index })));
  }
  return rows.slice(-count);
}

/** A line never changes, so the long log is not drawn again for each new one. */
function MemoisedEntry(props: ComponentProps<typeof Entry>) {
  return useMemo(() => <Entry {...props} />, [props.line, props.sides, props.fresh]);
}

export function Lines({ rows, sides }: { rows: ReturnType<typeof recentLines>; sides: readonly Side[] }) {
  return (
    <ol class="log-lines">
      {rows.map(({ key, line, fresh }) => (
        <MemoisedEntry key={key} line={line} sides={sides} fresh={fresh} />
      ))}
    </ol>
  );
}

export function Log({
  snapshots,
  index,
  sides,
}: {
  snapshots: readonly Snapshot[];
  index: number;
  sides: readonly Side[];
}) {
  const [count, setCount] = useState(page_lines);
  const element = useAutoScroll<HTMLDivElement>(snapshots[index]);
  const rows = recentLines(snapshots, index, count + 1);
  return (
    <div ref={element} class="log">
      {rows.length > count && (
        <Button compact kind="quiet" onClick={() => setCount(count * 3)}>
          Show earlier
        </Button>
      )}
      {rows.length === 0 && (
        <p class="tab-empty">Nothing has happened yet. Every order and every die will be written here.</p>
      )}
      <Lines rows={rows.slice(-count)} sides={sides} />
    </div>
  );
}
