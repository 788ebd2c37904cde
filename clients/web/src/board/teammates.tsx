// How both boards say that a unit is a team-mate's.
import { Notice } from "../design/notices";

export function TeammateTag({ name }: { name: string }) {
  return (
    <span class="tag teammate-tag">
      <span class="visually-hidden">commanded by </span>
      <bdi>{name}</bdi>
    </span>
  );
}

export function TeammateNotice({ name }: { name: string }) {
  return (
    <Notice>
      Your team-mate <bdi>{name}</bdi> gives its orders.
    </Notice>
  );
}
