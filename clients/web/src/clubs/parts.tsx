// Small things that the pages of clubs and ratings share.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { FormFailure } from "../app/forms";
import { type Loaded, messageOf, useTask } from "../app/loading";
import { site } from "../app/session";
import { Button } from "../design/buttons";
import { Notice } from "../design/notices";
import type { ClubInfo } from "../gen/bivouac/v1/clubs_pb";
import { capitalised, counted } from "../lobby/match-info";
import { playerPath } from "./api";
import "./clubs.css";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  const heading = useId();
  return (
    <section class="stack" aria-labelledby={heading}>
      <h2 id={heading} class="ruled">
        {title}
      </h2>
      {children}
    </section>
  );
}

/** Stands in for a part of a page that has not loaded. */
export function InlinePending({ of }: { of: Loaded<unknown> }) {
  return of.error ? <FormFailure failure={messageOf(of.error)} /> : <p class="soft">Loading…</p>;
}

/** Says so while what is shown can no longer be kept fresh. */
export function OutOfDate({ of }: { of: Loaded<unknown> }) {
  return (
    <div role="status" hidden={!of.error || !of.value}>
      <Notice tone="warning">The server cannot be reached, so this page may be out of date.</Notice>
    </div>
  );
}

export function PlayerLink({ name }: { name: string }) {
  return (
    <a href={playerPath(name)}>
      <bdi>{name}</bdi>
    </a>
  );
}

export function ClubFacts({ club }: { club: ClubInfo }) {
  const kind = club.private ? "Private" : club.inviteOnly ? "Public, joined by invitation" : "Open to all";
  return (
    <span class="row soft">
      {kind} · {counted(club.members, "member")}
      {club.role && <span class="tag">{capitalised(club.role)}</span>}
    </span>
  );
}

/** The pages of a list so far, and a button for the next while there is one. */
export function usePages<Page extends { next: string }>(first: Page, load: (before: string) => Promise<Page>) {
  const [later, setLater] = useState<readonly Page[]>([]);
  const { busy, failure, run } = useTask();
  const { next } = later.at(-1) ?? first;
  const more = next && (
    <>
      <FormFailure failure={failure} />
      <Button kind="quiet" disabled={busy} onClick={() => run(async () => setLater([...later, await load(next)]))}>
        Show more
      </Button>
    </>
  );
  return { pages: [first, ...later], more };
}

/** The battles on offer, with the small teaching ones last. */
export function battles() {
  return [...site.value.scenarios].sort((a, b) => Number(a.teaching) - Number(b.teaching));
}
