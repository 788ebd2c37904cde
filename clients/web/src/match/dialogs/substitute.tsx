// Passing a seat to a person or a bot.
import { useState } from "preact/hooks";
import { FormFailure } from "../../app/forms";
import { useTask } from "../../app/loading";
import { ShareLink } from "../../app/share";
import { Button } from "../../design/buttons";
import { confirmStep, Dialog } from "../../design/dialog";
import type { MatchInfo, SeatInfo } from "../../gen/bivouac/v1/api_pb";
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
    const body = (
      <p>The bot takes over at once. {seat.taken && !seat.bot && <>{holder} will see no more from this seat.</>}</p>
    );
    if (!(await confirmStep({ title: `Pass the seat to the ${bot}?`, body, action: "Pass the seat", danger: true })))
      return;
    await api.substitute(info.id, { seat: seat.seat, bot });
    onClose();
  };
  return (
    <Dialog title={`Pass on the seat: ${seatInWords(info, seat)}`} onClose={onClose}>
      <h3>To a substitute</h3>
      <p>
        Whoever opens the link takes over, unless they have seen the other side's view.
        {seat.taken && <> {holder} can play on until then, and afterwards will see only what a spectator sees.</>}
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
