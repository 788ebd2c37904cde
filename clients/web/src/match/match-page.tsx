import { useEffect, useMemo, useState } from "preact/hooks";
import { Failure, Impasse, Loading, Pending, useLoaded } from "../app/loading";
import { Page } from "../app/page";
import { loadGame } from "../board/games";
import type { Game } from "../board/seam";
import { currentRules } from "../design/rule-link";
import { useStore } from "../design/store";
import { type MatchInfo, Stage } from "../gen/bivouac/v1/api_pb";
import { calledOff, mySides } from "../lobby/facts";
import { WaitingRoom } from "../lobby/waiting-room";
import { api } from "../net/api";
import { MatchLink } from "./link";
import { OneDevice } from "./one-device";
import { Screen } from "./screen";

export function gameOf(info: MatchInfo | undefined): Promise<Game> {
  currentRules.set(info?.scenario?.rules ?? "");
  return loadGame(currentRules.value);
}

function Connected({ opened, game, onReseated }: { opened: MatchInfo; game: Game; onReseated(): void }) {
  const [first, second] = useMemo(() => {
    const [one, two] = mySides(opened);
    return [new MatchLink(opened, game, one), two ? new MatchLink(opened, game, two) : undefined] as const;
  }, [opened]);
  useEffect(
    () => () => {
      first.close();
      second?.close();
    },
    [first],
  );
  const { info, moments, online, failure } = useStore(first.state);
  const other = useStore((second ?? first).state);
  const seats = mySides(info).join();
  useEffect(() => {
    if (seats !== mySides(opened).join()) onReseated();
  }, [seats]);

  if (failure ?? other.failure) {
    return (
      <Page>
        <Failure error={failure ?? other.failure} />
      </Page>
    );
  }
  if (calledOff(info)) {
    return (
      <Page>
        <Impasse title="Called off" text="This game was called off before it started." />
      </Page>
    );
  }
  if (info.stage === Stage.SEATING) return <WaitingRoom info={info} online={online || moments.length === 0} />;
  if (moments.length === 0 || other.moments.length === 0) return <Loading what="Joining the game" />;
  return second ? <OneDevice links={[first, second]} /> : <Screen link={first} />;
}

export function MatchPage({ id }: { id: string }) {
  const [seating, setSeating] = useState(0);
  const loaded = useLoaded(async () => {
    const info = await api.match(id);
    return { info, game: await gameOf(info) };
  }, [id, seating]);
  if (loaded.value)
    return <Connected opened={loaded.value.info} game={loaded.value.game} onReseated={() => setSeating(seating + 1)} />;
  const pending = <Pending of={loaded} what="Joining the game" />;
  return loaded.error ? <Page>{pending}</Page> : pending;
}
