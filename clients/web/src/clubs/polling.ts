import { useEffect, useState } from "preact/hooks";
import type { Loaded } from "../app/loading";
import { ApiError } from "../net/api";

const refresh_ms = 5000;
const transient_codes = new Set(["offline", "unavailable", "rate_limited"]);

/**
 * Loads again every few seconds while the tab is in sight, and at once on `retry` or a change of `keys`. The last value
 * stays up meanwhile, and through an outage, but not once the server refuses it.
 */
export function usePolling<T>(load: () => Promise<T>, keys: readonly unknown[]): Loaded<T> {
  const [tries, setTries] = useState(0);
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    let busy = false;
    const refresh = async () => {
      busy = true;
      try {
        const value = await load();
        if (wanted) setState({ value });
      } catch (error) {
        const keep = error instanceof ApiError && transient_codes.has(error.code);
        if (wanted) setState(({ value }) => ({ value: keep ? value : undefined, error }));
      }
      busy = false;
    };
    const refreshIfSeen = () => busy || document.hidden || refresh();
    refresh();
    const timer = setInterval(refreshIfSeen, refresh_ms);
    document.addEventListener("visibilitychange", refreshIfSeen);
    return () => {
      wanted = false;
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refreshIfSeen);
    };
  }, [...keys, tries]);
  return { ...state, retry: () => setTries((count) => count + 1) };
}
