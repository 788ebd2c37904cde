import { useLayoutEffect, useRef } from "preact/hooks";

export interface Hotkey {
  keys: readonly string[];
  label: string;
}

const active = new Set<Hotkey>();

export function activeHotkeys(): Hotkey[] {
  return [...active];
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
    const hotkey = { keys: joined.split("\n"), label };
    const listener = (event: KeyboardEvent) => {
      if (!latest.current || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (!hotkey.keys.includes(key) || belongsToControl(event)) return;
      event.preventDefault();
      latest.current(event);
    };
    active.add(hotkey);
    window.addEventListener("keydown", listener);
    return () => {
      active.delete(hotkey);
      window.removeEventListener("keydown", listener);
    };
  }, [joined, label]);
}
