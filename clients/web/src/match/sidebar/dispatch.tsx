// The dispatch that opens a turn: what was lost and gained since the last one.
import { useEffect, useMemo, useState } from "preact/hooks";
import { pointOut } from "../../board/spotlight";
import { Button } from "../../design/buttons";
import { Icon } from "../../design/icons";
import { announce } from "../../design/notices";
import { persistentStore } from "../../design/preferences";
import { ignoreRepeats } from "../../design/repeats";
import { useStore } from "../../design/store";
import type { MatchConnection } from "../state/connection";
import { type Dispatch, dispatchAt, type News } from "../state/dispatch";
import "./dispatch.css";

const first_lines = 4;
const tone_names = { loss: "Loss", gain: "Gain", alert: "Alert" };

export type UnreadDispatch = Dispatch & { markRead(): void };

/** It stays, through a reload too, until it is marked as read or the next turn brings another. */
export function useDispatch(connection: MatchConnection, index: number): UnreadDispatch | undefined {
  const { game, viewpoint, side } = connection;
  const { info, snapshots } = connection.state.value;
  const read = useMemo(() => persistentStore(`dispatch.${info.id}.${side}`, 0), [connection]);
  const readSeq = useStore(read);
  const dispatch = useMemo(() => dispatchAt(snapshots, index, game, viewpoint), [snapshots[index]]);
  if (!dispatch || dispatch.seq === readSeq) return undefined;
  return { ...dispatch, markRead: () => read.set(dispatch.seq) };
}

function Line({ tone, text, at }: News) {
  const words = (
    <>
      <span class="dispatch-tone">{tone_names[tone]}</span> <span>{text}</span>
    </>
  );
  return (
    <li class={tone}>
      {at ? (
        <button type="button" title="Show on the map" onClick={() => pointOut(at)}>
          {words}
          <Icon name="pin" />
        </button>
      ) : (
        <p>{words}</p>
      )}
    </li>
  );
}

export function DispatchCard({ dispatch: { news, markRead } }: { dispatch: UnreadDispatch }) {
  const [whole, setWhole] = useState(false);
  const shown = whole || news.length <= first_lines + 1 ? news : news.slice(0, first_lines);
  useEffect(() => announce(`Dispatch: ${shown.map(({ text }) => text).join(" ")}`), []);
  const dismiss = () => {
    ignoreRepeats();
    markRead();
  };
  return (
    <section class="dispatch" aria-label="Dispatch">
      <header>
        <h2 class="caption">Since your last turn</h2>
        <Button compact onClick={dismiss}>
          Noted
        </Button>
      </header>
      <ol class="dispatch-lines">
        {shown.map((one) => (
          <Line key={one.text} {...one} />
        ))}
      </ol>
      {shown !== news && (
        <Button compact kind="quiet" onClick={() => setWhole(true)}>
          Show {news.length - shown.length} more
        </Button>
      )}
    </section>
  );
}
