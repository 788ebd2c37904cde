import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "./icons";
import { RuleLink } from "./rule-link";
import { Store, useStore } from "./store";

export interface Refusal {
  message: string;
  rule?: string;
  code?: string;
}

type Tone = "info" | "warning" | "refusal";
const icons = { info: "info", warning: "warning", refusal: "barred" } as const;

export function Notice({ tone = "info", rule, children }: { tone?: Tone; rule?: string; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`}>
      <Icon name={icons[tone]} />
      <div>
        {children} {rule && <RuleLink rule={rule} />}
      </div>
    </div>
  );
}

export function RefusalNotice({ refusal }: { refusal: Refusal }) {
  return (
    <Notice tone="refusal" rule={refusal.rule}>
      {refusal.message}
    </Notice>
  );
}

const toast_ms = 7000;
const spoken_lines = 12;
const toast = new Store<(Refusal & { tone: Tone }) | undefined>(undefined);
const spoken = new Store<readonly { id: number; text: string }[]>([]);

/** Says, over the page and for a few seconds, why something cannot be done. */
export function showRefusal({ message, rule }: Refusal): void {
  toast.set({ message, rule, tone: "refusal" });
}

export function showNote(message: string): void {
  toast.set({ message, tone: "info" });
}

export function clearToast(): void {
  toast.set(undefined);
}

/** Tells a screen reader. The log's lines and the prompt are announced already. */
export function announce(text: string): void {
  const id = (spoken.value.at(-1)?.id ?? 0) + 1;
  spoken.set([...spoken.value.slice(1 - spoken_lines), { id, text }]);
}

export function clearAnnouncements(): void {
  spoken.set([]);
}

export function NoticeHost() {
  const shown = useStore(toast);
  const lines = useStore(spoken);
  useEffect(() => {
    const timer = shown && setTimeout(clearToast, toast_ms);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <>
      <div role="alert">
        {shown && (
          <div class="toast">
            <Notice tone={shown.tone} rule={shown.rule}>
              {shown.message}
            </Notice>
          </div>
        )}
      </div>
      <div class="visually-hidden" role="log" aria-label="Announcements">
        {lines.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
