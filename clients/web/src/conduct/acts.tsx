// The log of what umpires and sides have done beside the game.
import { useEffect, useRef } from "preact/hooks";
import { clearToast, showNote } from "../design/notices";
import type { MatchInfo } from "../gen/bivouac/v1/api_pb";
import { type Act, ActKind } from "../gen/bivouac/v1/conduct_pb";
import { dateInWords } from "../lobby/clocks";
import "./conduct.css";

// A banner or the result says these.
const on_show = new Set([
  ActKind.PAUSE_OFFERED,
  ActKind.PAUSED,
  ActKind.RESUME_ASKED,
  ActKind.DRAW_OFFERED,
  ActKind.DRAW_AGREED,
  ActKind.ADJUDICATED,
]);

export function actsOf(info: MatchInfo): readonly Act[] {
  return info.conduct?.log ?? [];
}

/** Says what an umpire or the other side has just done. */
export function useActNews(info: MatchInfo, side: string | undefined): void {
  const latest = actsOf(info).at(-1);
  const told = useRef(latest?.number);
  useEffect(() => {
    if (!latest || latest.number === told.current) return;
    told.current = latest.number;
    const own = !latest.umpire && latest.side === side;
    if (latest.note) showNote(`${latest.text} “${latest.note}”`);
    else if (own || on_show.has(latest.kind)) clearToast();
    else showNote(latest.text);
  }, [latest?.number]);
}

export function Acts({ info }: { info: MatchInfo }) {
  const acts = actsOf(info);
  if (acts.length === 0) return null;
  return (
    <ol class="acts" aria-label="Rulings and offers" reversed>
      {acts.toReversed().map(({ number, at, text, umpire, note }) => (
        <li key={number} class={umpire ? "by-umpire" : undefined}>
          <p class="soft small">{dateInWords(at)}</p>
          <p>{text}</p>
          {note && (
            <q>
              <bdi>{note}</bdi>
            </q>
          )}
        </li>
      ))}
    </ol>
  );
}
