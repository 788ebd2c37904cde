import { useLayoutEffect, useRef } from "preact/hooks";

export interface Hotkey {
  keys: readonly string[];
  label: string;
}

const bound = new Set<Hotkey & { works(): boolean }>();

/** The keys that would do something now. */
export function activeHotkeys(): Hotkey[] {
  return [...bound].filter(({ works }) => works());
}

/** What a press types, or nothing if it is one of the browser's own shortcuts. */
function keyOf(event: KeyboardEvent): string | undefined {
  const { key, ctrlKey, altKey, metaKey } = event;
  // Many layouts reach a sign with Option or AltGr, which Windows reports as Control and Alt.
  if (metaKey || ((ctrlKey || altKey) && !(altKey && /^[\p{P}\p{S}]$/u.test(key)))) return undefined;
  return key.length === 1 ? key.toLowerCase() : key;
}

function belongsToControl(event: KeyboardEvent): boolean {
  if (!(event.target instanceof Element)) return false;
  if (document.querySelector("dialog[open]")) return true;
  if (event.target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])")) return true;
  if (event.key === "Enter" || event.key === " ") return event.target.matches("button, a, summary, input");
  return /^(Arrow|Home|End)/.test(event.key) && event.target.matches("input, [role=tab]");
}

/** Binds keys (as KeyboardEvent.key, letters in lower case) while there is an action, and lists them under "?". */
export function useHotkey(
  keys: string | readonly string[],
  label: string,
  action: ((event: KeyboardEvent) => void) | undefined,
): void {
  const latest = useRef(action);
  latest.current = action;
  const joined = [keys].flat().join("\n");
  useLayoutEffect(() => {
    const hotkey = { keys: joined.split("\n"), label, works: () => latest.current !== undefined };
    const listener = (event: KeyboardEvent) => {
      if (!latest.current || event.defaultPrevented) return;
      const key = keyOf(event);
      if (!key || !hotkey.keys.includes(key) || belongsToControl(event)) return;
      event.preventDefault();
      latest.current(event);
    };
    bound.add(hotkey);
    window.addEventListener("keydown", listener);
    return () => {
      bound.delete(hotkey);
      window.removeEventListener("keydown", listener);
    };
  }, [joined, label]);
}
