import { useEffect, useMemo, useState } from "preact/hooks";
import { Choices } from "../app/forms";
import { Pending, useLoaded } from "../app/loading";
import { Page } from "../app/page";
import { useTitle } from "../app/router";
import { publicLink } from "../app/session";
import { ShareLink } from "../app/share";
import type { Game, Pieces } from "../board/seam";
import { IconButton } from "../design/buttons";
import { Dialog } from "../design/dialog";
import { useHotkey } from "../design/hotkeys";
import { SideMark } from "../design/sides";
import type { MatchInfo, Record as MatchRecord } from "../gen/bivouac/v1/api_pb";
import { sidesOfMatch } from "../lobby/facts";
import { Menu } from "../match/dialogs";
import { Header, TurnTrack } from "../match/header";
import { Layout } from "../match/layout";
import { Log } from "../match/log";
import { gameOf } from "../match/match-page";
import { dwell } from "../match/playback";
import { News } from "../match/telling";
import { api } from "../net/api";
import { StrengthChart } from "./chart";
import { Luck } from "./luck";
import { type Reel, reelOf } from "./reel";
import { Summary } from "./summary";
import "./replay.css";

const address_pause_ms = 300;

function useTransport(game: Game, reel: Reel, start: number) {
  const lastStep = reel.momentAt.length - 1;
  const within = (step: number) => Math.max(0, Math.min(Math.trunc(step) || 0, lastStep));
  const [{ step, stepped }, setPlace] = useState({ step: within(start), stepped: false });
  const [playing, setPlaying] = useState(false);
  const index = reel.momentAt[step] ?? 0;
  const atEnd = index === reel.moments.length - 1;
  const advance = () => setPlace({ step: reel.stepOf[index + 1] ?? lastStep, stepped: !atEnd });
  useEffect(() => {
    if (!playing) return;
    if (atEnd) return setPlaying(false);
    const timer = setTimeout(advance, dwell(game, stepped ? reel.moments[index] : undefined));
    return () => clearTimeout(timer);
  }, [playing, step, reel]);
  const seek = (to: number) => {
    setPlaying(false);
    setPlace({ step: within(to), stepped: false });
  };
  const back = () => seek(reel.stepOf[index - 1] ?? 0);
  const forward = () => {
    setPlaying(false);
    advance();
  };
  const toggle = () => {
    if (atEnd) setPlace({ step: 0, stepped: false });
    setPlaying(!playing);
  };
  useHotkey(",", "One step back", back);
  useHotkey(".", "One step on", forward);
  useHotkey("p", "Play or pause", toggle);
  useHotkey("Home", "To the start", () => seek(0));
  useHotkey("End", "To the end", () => seek(lastStep));
  return { step, lastStep, index, stepped, playing, seek, back, forward, toggle };
}

function Timeline({ transport, turn }: { transport: ReturnType<typeof useTransport>; turn: number }) {
  const { step, lastStep, playing } = transport;
  return (
    <div class="timeline">
      <IconButton icon="previous" label="One step back" onClick={transport.back} />
      <IconButton
        kind="primary"
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        onClick={transport.toggle}
      />
      <IconButton icon="next" label="One step on" onClick={transport.forward} />
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`Turn ${turn}, step ${step} of ${lastStep}`}
        min={0}
        max={lastStep}
        value={step}
        onInput={(event) => transport.seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

function Replay({ record, info, game }: { record: MatchRecord; info: MatchInfo; game: Game }) {
  const [query] = useState(new URLSearchParams(location.search));
  const sides = useMemo(() => sidesOfMatch(info), [info]);
  const [viewer, setViewer] = useState(sides.find(({ id }) => id === query.get("view"))?.id ?? "truth");
  const truth = useMemo(() => reelOf(record, game, { sides, viewer: "truth" }), [record]);
  const reel = useMemo(() => (viewer === "truth" ? truth : reelOf(record, game, { sides, viewer })), [viewer]);
  const transport = useTransport(game, reel, Number(query.get("at")));
  const [sharing, setSharing] = useState(false);
  const { step, index, stepped } = transport;
  const path = `/m/${info.id}/replay?view=${encodeURIComponent(viewer)}&at=${step}`;
  useTitle(`Replay · ${info.scenario?.title}`);
  useEffect(() => {
    // Browsers refuse a page that rewrites its address as fast as a slider moves.
    const timer = setTimeout(
      () => location.pathname.endsWith("/replay") && history.replaceState(null, "", path),
      address_pause_ms,
    );
    return () => clearTimeout(timer);
  }, [path]);
  const moment = reel.moments[index];
  if (!moment) return null;

  const status = game.status(moment.view, reel.audience);
  const viewers = [
    ...sides.map((side) => ({
      value: side.id,
      label: (
        <>
          <SideMark side={side} /> {side.name}
        </>
      ),
    })),
    { value: "truth", label: "The truth" },
  ];
  const switchTo = (next: string) => {
    setViewer(next);
    transport.seek(step);
  };
  const header = (
    <Header info={info} sides={sides} status={status} awaited={moment.awaited}>
      <IconButton icon="link" label="Link to this moment" onClick={() => setSharing(true)} />
      <Menu info={info} seated={false} />
    </Header>
  );
  const bar = (
    <>
      <TurnTrack status={status} />
      <Timeline transport={transport} turn={status.turn} />
      <Choices strip legend="Whose view" choices={viewers} value={viewer} onChange={switchTo} />
    </>
  );
  const overlay = (
    <div class="overlay">
      <News key={viewer} game={game} moments={reel.moments} index={index} stepped={stepped} />
    </div>
  );
  const summary = (
    <Summary record={record} info={info}>
      <StrengthChart game={game} truth={truth} step={step} onSeek={transport.seek} />
      <Luck game={game} truth={truth} />
    </Summary>
  );
  const tabs = [
    { name: "Summary", body: summary },
    { name: "Log", body: <Log moments={reel.moments} index={index} sides={sides} /> },
  ];
  const frame = (pieces: Pieces) => (
    <Layout
      pieces={pieces.selected === undefined ? { ...pieces, panel: undefined } : pieces}
      header={header}
      bar={bar}
      overlay={overlay}
      tabs={tabs}
      root={{ class: "match replay", "data-step": step, "data-viewer": viewer }}
    />
  );
  return (
    <>
      <game.Table
        {...reel.audience}
        view={moment.view}
        beat={stepped ? moment.beat : undefined}
        awaited={false}
        frame={frame}
      />
      {sharing && (
        <Dialog title="Link to this moment" onClose={() => setSharing(false)}>
          <ShareLink label="Link to this moment" link={publicLink(path)} />
        </Dialog>
      )}
    </>
  );
}

export function ReplayPage({ id }: { id: string }) {
  const loaded = useLoaded(async () => {
    const record = await api.record(id);
    return { record, game: await gameOf(record.match) };
  }, [id]);
  const { record, game } = loaded.value ?? {};
  if (record?.match && game) return <Replay record={record} info={record.match} game={game} />;
  const pending = <Pending of={loaded} what="Fetching the record" />;
  return loaded.error ? <Page>{pending}</Page> : pending;
}
