// Passing a seat to a person or a bot.
import { useState } from "preact/hooks";
import { FormFailure } from "../../app/forms";
import { useTask } from "../../app/loading";
import { ShareLink } from "../../app/share";
import { RatingNote } from "../../clubs/rating-note";
import { foretell } from "../../consequences/api";
import { confirmForetold } from "../../consequences/confirm";
import { Button } from "../../design/buttons";
import { Dialog } from "../../design/dialog";
import { type MatchInfo, type SeatInfo, Stage } from "../../gen/bivouac/v1/api_pb";
import { BotButtons } from "../../lobby/bot-choice";
import { holderOf, seatInWords } from "../../lobby/match-info";
import { inviteLink } from "../../lobby/seating";
import { api } from "../../net/api";

export function SubstituteDialog({ info, seat, onClose }: { info: MatchInfo; seat: SeatInfo; onClose(): void }) {
  const [made, setMade] = useState("");
  const { busy, failure, run } = useTask();
  const invite = seat.substituteInvited ? seat.invite || made : "";
  const holder = seat.yours ? "You" : <bdi>{holderOf(seat)}</bdi>;
  const makeInvite = async () => {
    const answer = await api.substitute(info.id, { seat: seat.seat });
    setMade(answer.seats.find((one) => one.seat === seat.seat)?.invite ?? "");
  };
  const passToBot = async (bot: string) => {
    const request = { seat: seat.seat, bot };
    const foretold = foretell.substitution(info.id, request);
    if (!(await confirmForetold(`Pass the seat to the ${bot} bot?`, "Pass the seat", foretold))) return;
    await api.substitute(info.id, request);
    onClose();
  };
  return (
    <Dialog title={`Pass on the seat: ${seatInWords(info, seat)}`} onClose={onClose}>
      <RatingNote match={info} />
      <h3>To a substitute</h3>
      <p>
        {info.broadcast && info.stage === Stage.PLAYING
          ? "This game is broadcast, so only somebody who has played on this side can take over with the link."
          : "Whoever opens the link takes over, unless they have seen the other side's view."}
        {seat.taken && !seat.bot && (
          <> {holder} can play on until then, and afterwards will see no more than a spectator may.</>
        )}
      </p>
      {invite && <ShareLink label="Link for the substitute" link={inviteLink(info.id, invite)} />}
      {seat.substituteInvited && !invite && <p class="soft">A link is out already. A new one takes its place.</p>}
      <div class="row">
        {!invite && (
          <Button kind="primary" icon="link" disabled={busy} onClick={() => run(makeInvite)}>
            Make a link
          </Button>
        )}
        {seat.substituteInvited && (
          <Button disabled={busy} onClick={() => run(() => api.substitute(info.id, { seat: seat.seat, cancel: true }))}>
            Withdraw the link
          </Button>
        )}
      </div>
      <h3>To a bot</h3>
      <div class="row">
        <BotButtons disabled={busy} onPick={(bot) => run(() => passToBot(bot))} />
      </div>
      <FormFailure failure={failure} />
    </Dialog>
  );
}
