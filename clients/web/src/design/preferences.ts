import { Store } from "./store";

/** A store that this browser remembers. Where storage is barred or full it lasts as long as the page. */
export function persistentStore<T>(key: string, fallback: T): Store<T> {
  const name = `bivouac.${key}`;
  let value = fallback;
  try {
    const saved: unknown = JSON.parse(localStorage.getItem(name) ?? "null");
    if (saved !== null && typeof saved === typeof fallback) value = saved as T;
  } catch {}
  const store = new Store(value);
  store.subscribe(() => {
    try {
      localStorage.setItem(name, JSON.stringify(store.value));
    } catch {}
  });
  return store;
}

export const theme = persistentStore<"system" | "light" | "dark">("theme", "system");
export const soundOn = persistentStore("sound", false);

export function followTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const dark = theme.value === "system" ? system.matches : theme.value === "dark";
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  system.addEventListener("change", apply);
  theme.subscribe(apply);
  apply();
}

/** The style sheet stills CSS animations by itself; scripted ones ask here. */
export function reducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
