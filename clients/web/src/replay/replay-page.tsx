import { useEffect, useMemo, useState } from "preact/hooks";
import { Choices } from "../app/forms";
import { Pending, useLoaded } from "../app/loading";
import { Page } from "../app/page";
import { address, rewriteAddress, useTitle } from "../app/router";
import { publicLink } from "../app/session";
import { ShareLink } from "../app/share";
import type { Game, Messages, Slots, Transition } from "../board/interface";
import { IconButton } from "../design/buttons";
import { Dialog } from "../design/dialog";
import { useHotkey } from "../design/hotkeys";
import { Notice } from "../design/notices";
import { SideMark } from "../design/sides";
import type { MatchInfo, Record as MatchRecord } from "../gen/bivouac/v1/api_pb";
import { sidesOfMatch } from "../lobby/match-info";
import { Announcements } from "../match/alerts/announcements";
import { Menu } from "../match/dialogs/menu";
import { Header, TurnTrack } from "../match/layout/header";
import { Layout } from "../match/layout/layout";
import { gameOf } from "../match/match-page";
import { Log } from "../match/sidebar/log";
import { beatAfter } from "../match/state/beats";
import { speedNow, speeds } from "../match/state/speed";
import { api } from "../net/api";
import { useTermsOnScreen } from "../rules/terms";
import { StrengthChart } from "./chart";
import { Luck } from "./luck";
import { Summary } from "./summary";
import { type ViewerHistory, viewerHistoryOf } from "./viewer-history";
import "./replay.css";

const address_pause_ms = 300;

interface Place {
  step: number;
  /** What led to it, unless that was a jump, and how long that plays. */
  transition?: Transition<Messages>;
  ms?: number;
}

function useReplayControls(game: Game, viewerHistory: ViewerHistory, start: number) {
  const lastStep = viewerHistory.snapshotAt.length - 1;
  const within = (step: number) => Math.max(0, Math.min(Math.trunc(step) || 0, lastStep));
  const [{ step, transition, ms = 0 }, setPlace] = useState<Place>({ step: within(start) });
  const [playing, setPlaying] = useState(false);
  const index = viewerHistory.snapshotAt[step] ?? 0;
  const atEnd = index === viewerHistory.snapshots.length - 1;
  const stepOf = (snapshot: number) => viewerHistory.stepOf[snapshot] ?? lastStep;
  const advance = () => {
    // A replay that was played instantly would show nothing.
    const beat = beatAfter({ game, ...viewerHistory }, index, Math.min(speedNow(), 2 * speeds.Fast));
    setPlace({ ...beat, step: stepOf(beat.to) });
  };
  useEffect(() => {
    if (!playing) return;
    if (atEnd) return setPlaying(false);
    // Nobody is watching behind a dialog.
    const playOn = () => (document.querySelector("dialog[open]") ? setPlaying(false) : advance());
    const timer = setTimeout(playOn, ms);
    return () => clearTimeout(timer);
  }, [playing, step, viewerHistory]);
  const seek = (to: number) => {
    setPlaying(false);
    setPlace({ step: within(to) });
  };
  const back = () => seek(viewerHistory.stepOf[index - 1] ?? 0);
  const forward = () => {
    setPlaying(false);
    setPlace({ step: stepOf(index + 1), transition: viewerHistory.snapshots[index + 1]?.transition });
  };
  const toggle = () => {
    if (atEnd) setPlace({ step: 0 });
    setPlaying(!playing);
  };
  useHotkey(",", "One step back", back);
  useHotkey(".", "One step on", forward);
  useHotkey("p", "Play or pause", toggle);
  useHotkey("Home", "To the start", () => seek(0));
  useHotkey("End", "To the end", () => seek(lastStep));
  return { step, lastStep, index, transition, playing, seek, back, forward, toggle };
}

function Timeline({ controls, turn }: { controls: ReturnType<typeof useReplayControls>; turn: number }) {
  const { step, lastStep, playing } = controls;
  return (
    <div class="timeline">
      <IconButton icon="previous" label="One step back" onClick={controls.back} />
      <IconButton
        kind="primary"
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        onClick={controls.toggle}
      />
      <IconButton icon="next" label="One step on" onClick={controls.forward} />
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`Turn ${turn}, step ${step} of ${lastStep}`}
        min={0}
        max={lastStep}
        value={step}
        onInput={(event) => controls.seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

function Replay({ record, info, game }: { record: MatchRecord; info: MatchInfo; game: Game }) {
  const [query] = useState(new URLSearchParams(location.search));
  const sides = useMemo(() => sidesOfMatch(info), [info]);
  const [viewer, setViewer] = useState(sides.find(({ id }) => id === query.get("view"))?.id ?? "truth");
  const truth = useMemo(() => viewerHistoryOf(record, game, { sides, viewer: "truth" }), [record]);
  const viewerHistory = useMemo(
    () => (viewer === "truth" ? truth : viewerHistoryOf(record, game, { sides, viewer })),
    [viewer],
  );
  const controls = useReplayControls(game, viewerHistory, Number(query.get("at")));
  const [sharing, setSharing] = useState(false);
  const { step, index, transition } = controls;
  const path = `/m/${info.id}/replay?view=${encodeURIComponent(viewer)}&at=${step}`;
  useTitle(`Replay · ${info.scenario?.title}`);
  useTermsOnScreen(info, viewer);
  useEffect(() => {
    // Browsers refuse a page that rewrites its address as fast as a slider moves.
    const timer = setTimeout(
      () => address.value.pathname.endsWith("/replay") && rewriteAddress(path),
      address_pause_ms,
    );
    return () => clearTimeout(timer);
  }, [path]);
  const snapshot = viewerHistory.snapshots[index];
  if (!snapshot) return null;

  const status = game.status(snapshot.view, viewerHistory.viewpoint);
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
    controls.seek(step);
  };
  const header = (
    <Header info={info} sides={sides} status={status} awaited={snapshot.awaited}>
      <IconButton icon="link" label="Link to this moment" onClick={() => setSharing(true)} />
      <Menu info={info} seated={false} />
    </Header>
  );
  const bar = (
    <>
      <TurnTrack status={status} />
      <Timeline controls={controls} turn={status.turn} />
      <Choices strip legend="Whose view" choices={viewers} value={viewer} onChange={switchTo} />
    </>
  );
  const overlay = (
    <Announcements key={viewer} game={game} snapshots={viewerHistory.snapshots} index={index} transition={transition} />
  );
  const summary = (
    <Summary record={record} info={info}>
      <StrengthChart game={game} truth={truth} step={step} onSeek={controls.seek} />
      <Luck game={game} truth={truth} />
    </Summary>
  );
  const tabs = [
    { name: "Summary", body: summary },
    { name: "Log", body: <Log snapshots={viewerHistory.snapshots} index={index} sides={sides} /> },
  ];
  const frame = (slots: Slots) => (
    <Layout
      slots={slots.selected === undefined ? { ...slots, panel: undefined } : slots}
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
        {...viewerHistory.viewpoint}
        view={snapshot.view}
        transition={transition}
        askSight={(request) => api.sight(info.id, request)}
        awaited={false}
        frame={frame}
      />
      {sharing && (
        <Dialog title="Link to this moment" onClose={() => setSharing(false)}>
          {info.private && (
            <Notice tone="warning">
              <b>This game is private</b>, so the link opens only for its players
              {info.club && " and the club's umpires"}.
            </Notice>
          )}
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
