import { Icon } from "../design/icons";
import type { MatchInfo } from "../gen/bivouac/v1/api_pb";

/** Links to a match's tournament and club, if it has them. */
export function ClubLinks({ info }: { info: MatchInfo }) {
  if (!info.club && !info.tournament) return null;
  return (
    <p class="row">
      {info.tournament && (
        <a class="button compact" href={`/t/${info.tournament}`}>
          <Icon name="cup" /> Tournament
        </a>
      )}
      {info.club && (
        <a class="button compact" href={`/clubs/${info.club}`}>
          <Icon name="people" /> Club
        </a>
      )}
    </p>
  );
}
