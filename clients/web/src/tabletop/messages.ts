import type { Changes, Event, Offers, Order, Preview, View } from "../gen/bivouac/tabletop/v1/tabletop_pb";

export * from "../gen/bivouac/tabletop/v1/tabletop_pb";

export interface Tabletop {
  view: View;
  changes: Changes;
  event: Event;
  order: Order;
  offers: Offers;
  preview: Preview;
}

function merged<T extends { id: number }>(old: T[], fresh: readonly T[], removed: readonly number[] = []): T[] {
  if (fresh.length === 0 && removed.length === 0) return old;
  const dropped = new Set([...removed, ...fresh.map(({ id }) => id)]);
  return [...old.filter(({ id }) => !dropped.has(id)), ...fresh].sort((a, b) => a.id - b.id);
}

export function apply(view: View, changes: Changes): View {
  return {
    ...view,
    situation: changes.situation ?? view.situation,
    units: merged(view.units, changes.units, changes.removed),
    commanders: merged(view.commanders, changes.commanders, changes.removed),
    ghosts: merged(view.ghosts, changes.ghosts, changes.removedGhosts),
    records: merged(view.records, changes.records),
  };
}
