// What a MatchInfo says, in the forms that the pages want.
import { type Side, sidesOf } from "../design/sides";
import { type MatchInfo, type SeatInfo, Stage } from "../gen/bivouac/v1/api_pb";

export function sidesOfMatch(info: MatchInfo): readonly [Side, Side] {
  const listed = info.scenario?.sides ?? [];
  return sidesOf(listed.length > 0 ? listed : info.seats.map((seat) => ({ id: seat.side, name: seat.sideName })));
}

export function seatOf(info: MatchInfo, side: Side): SeatInfo | undefined {
  return info.seats.find((seat) => seat.side === side.id);
}

export function mySides(info: MatchInfo): string[] {
  return info.seats.filter((seat) => seat.yours).map((seat) => seat.side);
}

export function calledOff(info: MatchInfo): boolean {
  return info.stage === Stage.ENDED && info.seats.some((seat) => !seat.taken);
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function holderOf(seat: SeatInfo | undefined): string {
  return seat?.taken ? seat.name : "Empty seat";
}

/** The result in a word or two, for somebody who played `sides`. */
export function verdict(winner: string, all: readonly Side[], played: readonly string[]): string {
  if (!winner) return "Draw";
  if (played.length === 1) return played.includes(winner) ? "Victory" : "Defeat";
  return `${all.find((side) => side.id === winner)?.name ?? winner} won`;
}

export function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

/** Whose view somebody without a seat gets. */
export function onlooker(info: MatchInfo): string {
  return info.broadcast ? "truth" : "spectator";
}
