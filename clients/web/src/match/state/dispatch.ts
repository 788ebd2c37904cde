// What a side lost and gained while it waited for its turn.
import type { DispatchItem, Game, LogLine, Viewpoint } from "../../board/interface";
import type { Snapshot } from "./snapshot";

export type News = DispatchItem & { text: string };

export interface Dispatch {
  /** Of the update that brought the turn back. */
  seq: number;
  news: readonly News[];
}

/** A unit has one line, which must answer for the losses in those that are left out. */
function withWholeLoss(one: News, all: readonly News[]): News {
  const total = all
    .filter(({ subject, tone }) => subject === one.subject && tone === one.tone)
    .reduce((sum, { lost = 0 }) => sum + lost, 0);
  return one.withTotal && total > (one.lost ?? 0) ? { ...one, text: one.withTotal(total) } : one;
}

/** The worst loss, and then all the rest by weight. */
export function worstFirst(lines: readonly LogLine[]): News[] {
  const all = lines.flatMap(({ text, dispatchItem }) =>
    dispatchItem ? [{ ...dispatchItem, text: dispatchItem.text ?? text }] : [],
  );
  const byWeight = all
    .reverse()
    .sort((a, b) => b.weight - a.weight || Number(b.tone === "loss") - Number(a.tone === "loss"));
  const same = (a: News, b: News) =>
    a.text === b.text || (a.subject !== undefined && a.subject === b.subject && a.tone === b.tone);
  const news = byWeight
    .filter((one) => byWeight.find((other) => same(one, other)) === one)
    .map((one) => withWholeLoss(one, all));
  const worst = news.find(({ tone }) => tone === "loss");
  return worst ? [worst, ...news.filter((one) => one !== worst)] : news;
}

/**
 * The dispatch that opened the viewer's latest turn up to `index`. It runs from the order that ended their turn before,
 * whose charges they could not yet know the end of. A question put to them in the enemy's turn is no turn of theirs.
 */
export function dispatchAt(
  snapshots: readonly Snapshot[],
  index: number,
  game: Game,
  viewpoint: Viewpoint,
): Dispatch | undefined {
  const ownTurn = ({ view, awaited }: Snapshot) => {
    if (!awaited.includes(viewpoint.viewer)) return undefined;
    const { side, turn } = game.status(view, viewpoint);
    return (side ?? viewpoint.viewer) === viewpoint.viewer ? turn : undefined;
  };
  let opening: { at: number; turn: number; seq: number } | undefined;
  let at = index;
  for (let snapshot = snapshots[at]; snapshot; snapshot = snapshots[--at]) {
    const turn = ownTurn(snapshot);
    if (turn === undefined) continue;
    if (opening && turn !== opening.turn) break;
    opening = { at, turn, seq: snapshot.seq };
  }
  if (!opening) return undefined;
  const news = worstFirst(snapshots.slice(at + 1, opening.at + 1).flatMap(({ lines }) => lines));
  return news.length > 0 ? { seq: opening.seq, news } : undefined;
}
