import { NeedsAccount } from "../accounts/needs-account";
import { useLoaded } from "../app/loading";
import { Page } from "../app/page";
import { navigate, useTitle } from "../app/router";
import { me } from "../app/session";
import { Button } from "../design/buttons";
import { Dialog } from "../design/dialog";
import { useKept } from "../design/kept";
import { useStore } from "../design/store";
import type { ClubInfo, ClubList } from "../gen/bivouac/v1/clubs_pb";
import { type ClubSettings, clubPath, clubs, clubTabPath } from "./api";
import { ClubForm } from "./club-form";
import { ClubFacts, InlinePending, Section, usePages } from "./parts";

function ClubCards({ listed }: { listed: readonly ClubInfo[] }) {
  return (
    <ul class="club-cards">
      {listed.map((club) => (
        <li key={club.id}>
          <a class="card stack" href={clubPath(club.id)}>
            <h3>
              <bdi>{club.name}</bdi>
            </h3>
            {club.description && <p dir="auto">{club.description}</p>}
            <ClubFacts club={club} />
          </a>
        </li>
      ))}
    </ul>
  );
}

function PublicClubs({ first }: { first: ClubList }) {
  const { pages, more } = usePages(first, clubs.listed);
  if (first.clubs.length === 0) return <p class="empty">There are no public clubs here yet.</p>;
  return (
    <>
      <ClubCards listed={pages.flatMap((page) => page.clubs)} />
      {more}
    </>
  );
}

export function ClubsPage() {
  useTitle("Clubs");
  const { name } = useStore(me);
  const [founding, setFounding] = useKept("clubs.founding", false);
  const mine = useLoaded(async () => (name ? (await clubs.mine()).clubs : []), [name]).value ?? [];
  const listed = useLoaded(() => clubs.listed(""), [name]);
  const found = async (settings: ClubSettings) => {
    navigate(clubTabPath((await clubs.found(settings)).id, "members"));
    setFounding(undefined);
  };
  return (
    <Page>
      <header class="club-head">
        <div class="stack">
          <h1>Clubs</h1>
          <p class="soft">A club keeps its members' games, tournaments and ratings in one place.</p>
        </div>
        <div class="row">
          <a class="button" href="/ratings">
            Leaderboards
          </a>
          <Button kind="primary" icon="plus" onClick={() => setFounding(true)}>
            Found a club
          </Button>
        </div>
      </header>
      {mine.length > 0 && (
        <Section title="Your clubs">
          <ClubCards listed={mine} />
        </Section>
      )}
      <Section title="Public clubs">
        {listed.value ? <PublicClubs first={listed.value} /> : <InlinePending of={listed} />}
      </Section>
      {founding && (
        <Dialog title="Found a club" onClose={() => setFounding(undefined)}>
          <NeedsAccount why="to found a club">
            <ClubForm action="Found the club" save={found} />
          </NeedsAccount>
        </Dialog>
      )}
    </Page>
  );
}
