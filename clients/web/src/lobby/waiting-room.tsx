import { FormFailure } from "../app/forms";
import { useTask } from "../app/loading";
import { navigate, useTitle } from "../app/router";
import { publicLink, site } from "../app/session";
import { ShareLink } from "../app/share";
import { Button } from "../design/buttons";
import { Notice } from "../design/notices";
import { SideMark } from "../design/sides";
import type { MatchInfo } from "../gen/bivouac/v1/api_pb";
import { api } from "../net/api";
import { BattlePage, Terms } from "./briefing";
import { capitalised, holderOf, seatOf, sidesOfMatch } from "./facts";

export function WaitingRoom({ info, online }: { info: MatchInfo; online: boolean }) {
  const { busy, failure, run } = useTask();
  const invited = info.seats.filter((seat) => seat.invite && !seat.taken);
  const seated = info.seats.some((seat) => seat.yours);
  useTitle(`Waiting · ${info.scenario?.title}`);
  if (!info.scenario) return null;
  const callOff = async () => {
    await api.callOff(info.id);
    navigate("/", { replace: true });
  };
  return (
    <BattlePage scenario={info.scenario}>
      <div class="stack">
        <h2>
          {invited.length > 0
            ? "Send this link to your opponent"
            : `Waiting for ${seated ? "your opponent" : "the players"}`}
        </h2>
        {invited.map((seat) => (
          <div class="stack" key={seat.seat}>
            <p class="soft">
              Whoever opens it takes the {seat.sideName}, and the game begins here by itself. It seats one person.
            </p>
            <ShareLink
              label={`Invitation for the ${seat.sideName}`}
              link={publicLink(`/m/${info.id}#invite=${seat.invite}`)}
            />
          </div>
        ))}
        <ul class="seats">
          {sidesOfMatch(info).map((side) => (
            <li key={side.id}>
              <SideMark side={side} /> <b>{side.name}</b>
              <bdi class={seatOf(info, side)?.taken ? "" : "soft"}>{holderOf(seatOf(info, side))}</bdi>
            </li>
          ))}
        </ul>
        <Terms info={info} />
        {!online && <Notice tone="warning">The connection is lost. Reconnecting…</Notice>}
        <FormFailure failure={failure} />
        {(seated || invited.length > 0) && (
          <details>
            <summary class="small">Nobody coming?</summary>
            <div class="row">
              {invited.length > 0 &&
                site.value.botLevels.map((bot) => (
                  <Button
                    key={bot}
                    compact
                    disabled={busy}
                    onClick={() => run(() => api.takeSeat(info.id, { invite: invited[0]?.invite, bot }))}
                  >
                    {capitalised(bot)} bot
                  </Button>
                ))}
              <Button compact kind="danger" disabled={busy} onClick={() => run(callOff)}>
                Call the game off
              </Button>
            </div>
          </details>
        )}
      </div>
    </BattlePage>
  );
}
