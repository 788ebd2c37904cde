import { useEffect, useMemo } from "preact/hooks";
import type { Lesson, Messages, Progress } from "../../board/interface";
import { Button } from "../../design/buttons";
import { announce } from "../../design/notices";
import { persistentStore } from "../../design/preferences";
import { useStore } from "../../design/store";

interface Props {
  match: string;
  lessons: readonly Lesson<Messages>[];
  progress: Progress<Messages>;
}

export function Guide({ match, lessons, progress }: Props) {
  const store = useMemo(() => persistentStore<readonly number[]>(`guide.${match}`, []), [match]);
  const saved = useStore(store);
  const all = lessons.map((_, index) => index);
  const over = all.filter((index) => saved.includes(index) || lessons[index]?.done?.(progress));
  const current = all.find((index) => !over.includes(index) && (lessons[index]?.when?.(progress) ?? true));
  const lesson = current === undefined ? undefined : lessons[current];
  useEffect(() => {
    if (over.length > saved.length) store.set(over);
  }, [over.length]);
  useEffect(() => {
    if (lesson) announce(`Guide: ${lesson.title}. ${lesson.text}`);
  }, [lesson]);
  if (!lesson || current === undefined) return null;
  return (
    <section class="guide" aria-label="Guide">
      <h2>{lesson.title}</h2>
      <p>{lesson.text}</p>
      <div class="row">
        <span class="soft small">
          Lesson {over.length + 1} of {lessons.length}
        </span>
        <Button compact kind="quiet" onClick={() => store.set(all)}>
          Close the guide
        </Button>
        <Button compact onClick={() => store.set([...over, current])}>
          Got it
        </Button>
      </div>
    </section>
  );
}
