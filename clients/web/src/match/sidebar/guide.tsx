import { useEffect, useMemo } from "preact/hooks";
import { site } from "../../app/session";
import type { Lesson, Messages, Progress } from "../../board/interface";
import { Button } from "../../design/buttons";
import { announce } from "../../design/notices";
import { persistentStore } from "../../design/preferences";
import { ignoreRepeats } from "../../design/repeats";
import { useStore } from "../../design/store";
import type { MatchInfo } from "../../gen/bivouac/v1/api_pb";

/** The way on from a guided game: a battle under the same rules, against a bot. */
export function RealBattleLink({ info, class: look }: { info: MatchInfo; class: string }) {
  const battle = site.value.scenarios.find(({ teaching, rules }) => !teaching && rules === info.scenario?.rules);
  return (
    <a class={`button ${look}`} href={battle ? `/new/${encodeURIComponent(battle.id)}?opponent=bot` : "/"}>
      Fight a real battle
    </a>
  );
}

/** Lessons are given by their place in the rule set's list. */
interface Course {
  /** In the order in which the player came to them, which numbers them. */
  met: readonly number[];
  over: readonly number[];
  closed?: boolean;
}

function betweenLessons(finished: boolean, awaited: boolean): Pick<Lesson<Messages>, "title" | "text"> {
  if (finished) return { title: "That is every lesson", text: "Play this game out, or go on to a real battle." };
  if (!awaited) return { title: "The enemy's turn", text: "Watch what they do. The log has every die." };
  return {
    title: "Carry on",
    text: "No lesson is due now: the next comes when it is needed. Until then, press Hint to be shown what to do.",
  };
}

interface Props {
  info: MatchInfo;
  lessons: readonly Lesson<Messages>[];
  progress: Progress<Messages>;
}

export function Guide({ info, lessons, progress }: Props) {
  const store = useMemo(() => persistentStore<Course>(`course.${info.id}`, { met: [], over: [] }), [info.id]);
  const saved = useStore(store);
  const all = lessons.map((_, index) => index);
  const over = all.filter((index) => saved.over.includes(index) || lessons[index]?.done?.(progress));
  const current = all.find((index) => !over.includes(index) && (lessons[index]?.when?.(progress) ?? true));
  const met = [...new Set([...saved.met, ...over, ...(current === undefined ? [] : [current])])];
  const lesson = current === undefined || saved.closed ? undefined : lessons[current];
  useEffect(() => store.set({ ...store.value, met, over }), [met.length, over.length]);
  useEffect(() => {
    if (lesson) announce(`Guide: ${lesson.title}. ${lesson.text}`);
  }, [lesson]);
  if (saved.closed) return null;

  const finished = over.length === lessons.length;
  const { title, text } = lesson ?? betweenLessons(finished, progress.awaited);
  const pass = (index: number) => {
    ignoreRepeats();
    store.set({ met, over: [...over, index] });
  };
  return (
    <section class={lesson ? "guide teaching" : "guide"} aria-label="Guide">
      <h2>{title}</h2>
      <p>{text}</p>
      <div class="row">
        <span class="soft small">
          {current !== undefined && `Lesson ${met.indexOf(current) + 1} of ${lessons.length}`}
        </span>
        <Button compact kind="quiet" onClick={() => store.set({ met, over, closed: true })}>
          Close the guide
        </Button>
        {current !== undefined && (
          <Button compact onClick={() => pass(current)}>
            Got it
          </Button>
        )}
        {finished && <RealBattleLink info={info} class="compact" />}
      </div>
    </section>
  );
}
