// Who sits where, in the waiting room and at the table.
import type { ComponentChildren } from "preact";
import { SideMark } from "../design/sides";
import type { MatchInfo, SeatInfo } from "../gen/bivouac/v1/api_pb";
import { commandInWords, holderOf, isTeam, seatInWords, seatsOf, sidesOfMatch } from "./match-info";
import "./seats.css";

interface Props {
  info: MatchInfo;
  /** At the end of a seat's first line. */
  corner?(seat: SeatInfo): ComponentChildren;
  below?(seat: SeatInfo): ComponentChildren;
}

function Seat({ info, seat, corner, below }: Props & { seat: SeatInfo }) {
  const command = commandInWords(info, seat);
  return (
    <li class="stack" aria-label={seatInWords(info, seat)}>
      <div class="seat-line">
        <p>
          <bdi class={seat.taken ? "seat-name" : "soft"}>{holderOf(seat)}</bdi>
          {seat.yours && " (you)"} {seat.captain && isTeam(info, seat.side) && <span class="tag">Captain</span>}{" "}
          {seat.reserved && <span class="tag">Expected</span>}
          {command && <span class="seat-command soft small">{command}</span>}
        </p>
        {corner?.(seat)}
      </div>
      {below?.(seat)}
    </li>
  );
}

export function SeatList(props: Props) {
  return (
    <>
      {sidesOfMatch(props.info).map((side) => (
        <div key={side.id} class={`seats ${side.class}`}>
          <p class="seats-side">
            <SideMark side={side} /> <b>{side.name}</b>
          </p>
          <ul class="seat-rows">
            {seatsOf(props.info, side.id).map((seat) => (
              <Seat key={seat.seat} {...props} seat={seat} />
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}
