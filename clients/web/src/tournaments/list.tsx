import { useFollowed } from "../app/following";
import { clubPath } from "../clubs/api";
import { InlinePending, Section, usePages } from "../clubs/parts";
import { Icon } from "../design/icons";
import type { TournamentList as Listing, TournamentList_Row } from "../gen/bivouac/v1/tournaments_pb";
import { listed } from "../lobby/match-info";
import { pagePath, tournamentPages, tournaments } from "./api";
import { fieldInWords, formatName, isOver, stageInWords } from "./tournament-info";

function Card({ row }: { row: TournamentList_Row }) {
  return (
    <a class="card stack" href={pagePath(row.id)}>
      <h3>
        <bdi>{row.name}</bdi>
      </h3>
      <p class="soft">
        {formatName(row.format)} · {row.battle} · {fieldInWords(row.entrants, row.withdrawn)}
      </p>
      <p class="row">
        <span class={isOver(row) ? "tag" : "tag lit"}>{stageInWords(row.stage, row.round, row.rounds)}</span>
        {row.entered && !isOver(row) && <span class="tag">You are in</span>}
        {row.winners.length > 0 && (
          <span>
            Won by <bdi>{listed(row.winners)}</bdi>
          </span>
        )}
      </p>
    </a>
  );
}

function Cards({ club, first }: { club: string; first: Listing }) {
  const { pages, more } = usePages(first, (before) => tournaments.ofClub(club, before));
  const rows = pages.flatMap((page) => page.tournaments);
  return (
    <>
      {first.youOrganise && (
        <div>
          <a class="button" href={`${clubPath(club)}/tournaments/new`}>
            <Icon name="plus" /> New tournament
          </a>
        </div>
      )}
      {rows.length === 0 ? (
        <p class="empty">No tournaments yet.{!first.youOrganise && " The club's owner or an umpire can set one up."}</p>
      ) : (
        <ul class="club-cards">
          {rows.map((row) => (
            <li key={row.id}>
              <Card row={row} />
            </li>
          ))}
        </ul>
      )}
      {more}
    </>
  );
}

export function TournamentList({ club }: { club: string }) {
  const first = useFollowed(...tournamentPages.ofClub(club, ""));
  return (
    <Section title="Tournaments">
      {first.value ? <Cards club={club} first={first.value} /> : <InlinePending of={first} />}
    </Section>
  );
}
