import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer, GameApi, Messages } from "./interface";

/** What `unit` may do in `view`; undefined until the answer for just these has come. */
export function useOffers<M extends Messages>(
  gameApi: GameApi<M> | undefined,
  unit: number | undefined,
  view: M["view"],
): Answer<M["offers"]> | undefined {
  const [last, setLast] = useState<{ unit: number; view: M["view"]; answer: Answer<M["offers"]> }>();
  useEffect(() => {
    if (!gameApi || unit === undefined) return;
    let wanted = true;
    gameApi.offers(unit).then((answer) => wanted && setLast({ unit, view, answer }));
    return () => {
      wanted = false;
    };
  }, [gameApi, unit, view]);
  return gameApi && last?.unit === unit && last?.view === view ? last.answer : undefined;
}

export interface Previewed<M extends Messages> {
  /** The draft that `answer` is for. It lags during a drag: confirm only when it is the current one. */
  order: M["order"];
  answer: Answer<M["preview"]>;
}

/** Previews a draft, one request in flight and the newest winning. Drafts are compared by identity. */
export function usePreview<M extends Messages>(
  gameApi: GameApi<M> | undefined,
  draft: M["order"] | undefined,
): Previewed<M> | undefined {
  const [last, setLast] = useState<Previewed<M>>();
  const newest = useRef(draft);
  const asking = useRef(false);
  newest.current = draft;
  useEffect(() => {
    if (!draft) setLast(undefined);
    if (!gameApi || !draft || asking.current) return;
    const ask = async (order: M["order"]): Promise<void> => {
      asking.current = true;
      const answer = await gameApi.preview(order);
      asking.current = false;
      if (!newest.current) return;
      setLast({ order, answer });
      if (newest.current !== order) return ask(newest.current);
    };
    ask(draft);
  }, [gameApi, draft]);
  return draft && last;
}
