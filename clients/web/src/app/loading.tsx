import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Button } from "../design/buttons";
import { useStore } from "../design/store";
import { ApiError } from "../net/api";
import { reloadIfUpgraded } from "../net/upgrade";
import { Illustration } from "./illustration";
import { logInFrom } from "./page";
import { here } from "./router";
import { me, noticeLoggedOut } from "./session";

export interface Loaded<T> {
  value?: T;
  error?: unknown;
  retry(): void;
}

/** Runs `load` whenever `keys` change; never gives the result of earlier keys. */
export function useLoaded<T>(load: () => Promise<T>, keys: readonly unknown[]): Loaded<T> {
  const [tries, setTries] = useState(0);
  const attempt = useMemo(() => ({}), [...keys, tries]);
  const [result, setResult] = useState<{ attempt: object; value?: T; error?: unknown }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ attempt, value }),
      async (error: unknown) => {
        if (!(error instanceof ApiError)) await reloadIfUpgraded();
        if (wanted) setResult({ attempt, error });
      },
    );
    return () => {
      wanted = false;
    };
  }, [attempt]);
  return { ...(result?.attempt === attempt && result), retry: () => setTries(tries + 1) };
}

export function messageOf(error: unknown): string {
  return error instanceof ApiError ? error.message : "This page could not be shown. Your games are safe on the server.";
}

/** Something that a button sets going: one at a time, keeping the reason if it fails. */
export function useTask() {
  const [state, setState] = useState<{ busy?: boolean; failure?: string }>({});
  const run = async (task: () => Promise<unknown>) => {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await task();
      setState({});
    } catch (error) {
      setState({ failure: messageOf(error) });
    }
  };
  return { ...state, run };
}

export function Loading({ what = "Loading" }: { what?: string }) {
  return (
    <div class="state waiting" role="status">
      <Illustration />
      <p class="soft">{what}…</p>
    </div>
  );
}

export function ErrorState({ title, text, children }: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <div class="state">
      <Illustration />
      <h1>{title}</h1>
      <p class="soft">{text}</p>
      <div class="row">
        {children}
        <a class="button" href="/">
          Front page
        </a>
      </div>
    </div>
  );
}

const titles = new Map([
  ["offline", "No word from the server"],
  ["not_found", "Nothing here"],
  ["forbidden", "This is private"],
  ["unauthorized", "This is private"],
  ["conflict", "Not yet"],
]);

export function Failure({ error, retry }: { error: unknown; retry?(): void }) {
  const code = error instanceof ApiError ? error.code : "";
  const { account } = useStore(me);
  // What is private looks just so to a tab that has been logged out elsewhere.
  const shut = code === "forbidden" || code === "not_found";
  useEffect(() => {
    if (shut) noticeLoggedOut();
  }, [shut]);
  // A script that failed to load stays failed until the page is loaded again.
  const again = code && retry ? retry : () => location.reload();
  useEffect(() => {
    window.addEventListener("online", again);
    return () => window.removeEventListener("online", again);
  }, [again]);
  return (
    <ErrorState title={titles.get(code) ?? "Something went wrong"} text={messageOf(error)}>
      {(code === "offline" || !titles.has(code)) && (
        <Button kind="primary" onClick={again}>
          Try again
        </Button>
      )}
      {(code === "unauthorized" || (shut && !account)) && (
        <a class="button primary" href={logInFrom(here())}>
          Log in
        </a>
      )}
    </ErrorState>
  );
}

/** What stands in for something that has not loaded. */
export function Pending({ of, what }: { of: Loaded<unknown>; what?: string }) {
  return of.error ? <Failure error={of.error} retry={of.retry} /> : <Loading what={what} />;
}
