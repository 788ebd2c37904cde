// The menu at a table: what the replay's has, and what a player can do beside giving orders.
import { useEffect } from "preact/hooks";
import { messageOf } from "../../app/loading";
import { lazyPage } from "../../app/routing";
import { offerDraw, speaksForSide, type ViewerProps } from "../../conduct/banners";
import { PauseDialog } from "../../conduct/pause";
import { Dialog } from "../../design/dialog";
import { useKept } from "../../design/kept";
import { showRefusal } from "../../design/notices";
import { Stage } from "../../gen/bivouac/v1/api_pb";
import { mayPassOn } from "../sidebar/players";
import type { MatchConnection } from "../state/connection";
import { confirmResign } from "../toolbar/orders";
import { HolidayDialog, SubstituteDialog } from "./lazy";
import { Menu, type MenuItem } from "./menu";

const NoticeSettings = lazyPage(async () => (await import("../../notices/settings")).NoticeSettings);

type Wish = "pause" | "holiday" | "seat" | "notices" | "draw";

interface Props extends ViewerProps {
  connection: MatchConnection;
  onBriefing(): void;
  onProjector?(): void;
}

export function TableMenu({ connection, onBriefing, onProjector, ...who }: Props) {
  const { info, side, powers } = who;
  const [wanted, setWanted] = useKept<Wish | undefined>(`menu.${info.id}.${side}`, undefined);
  const close = () => setWanted(undefined);
  const playing = info.stage === Stage.PLAYING;
  const open = playing ? wanted : undefined;
  const speaks = speaksForSide(who);
  const { pause, pauseOffer, drawOffer, holidays } = info.conduct ?? {};
  const holiday = holidays?.find((one) => one.side === side);
  const seat = info.seats.find((one) => one.seat === connection.state.value.seat);
  useEffect(() => {
    if (open !== "draw") return;
    offerDraw(info)
      .catch((error) => showRefusal({ message: messageOf(error) }))
      .finally(close);
  }, [open]);
  // A reload brings an open dialog back, but leaving the table closes it.
  useEffect(() => close, []);
  const items: (MenuItem & { shown: unknown })[] = [
    { icon: "bell", label: "Notices of this game", shown: side || powers.umpire, pick: () => setWanted("notices") },
    { icon: "pause", label: "Ask for a pause", shown: speaks && !pause && !pauseOffer, pick: () => setWanted("pause") },
    { icon: "sun", label: "Take a holiday", shown: speaks && holiday, pick: () => setWanted("holiday") },
    { icon: "swap", label: "Pass on my seat", shown: seat && mayPassOn(who, seat), pick: () => setWanted("seat") },
    { icon: "equal", label: "Offer a draw", shown: speaks && !drawOffer, pick: () => setWanted("draw") },
    { icon: "flag", label: "Resign", grave: true, shown: speaks, pick: () => confirmResign(connection) },
  ];
  return (
    <>
      <Menu
        info={info}
        seated={side !== undefined}
        items={items.filter(({ shown }) => playing && shown)}
        onBriefing={onBriefing}
        onProjector={onProjector}
      />
      {open === "pause" && <PauseDialog info={info} onClose={close} />}
      {open === "holiday" && holiday && <HolidayDialog info={info} holiday={holiday} onClose={close} />}
      {open === "seat" && seat && <SubstituteDialog info={info} seat={seat} onClose={close} />}
      {open === "notices" && (
        <Dialog title="Notices of this game" onClose={close}>
          <NoticeSettings scope={{ kind: "match", id: info.id }} />
        </Dialog>
      )}
    </>
  );
}
