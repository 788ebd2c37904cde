import type { ClockSettings } from "../gen/bivouac/v1/api_pb";
import { counted } from "./match-info";

export type Clock = Pick<ClockSettings, "bankSeconds" | "incrementSeconds" | "holidaySeconds">;

export const minute = 60;
export const hour = 60 * minute;
export const day = 24 * hour;
const units = [
  [day, "day"],
  [hour, "hour"],
  [minute, "minute"],
] as const;

/** Played a turn at a time, over days. */
export function byCorrespondence(clock: Clock | undefined): boolean {
  return (clock?.bankSeconds ?? 0) >= day;
}

export function spanInWords(seconds: number): string {
  const [size, name] = units.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return counted(seconds / size, name);
}

/** Each side's allowance, in seconds. */
export function holidaysOf(clock: Clock): number {
  return clock.holidaySeconds ?? (byCorrespondence(clock) ? 14 * day : 0);
}

export function clockInWords(clock: Clock): string {
  const { bankSeconds, incrementSeconds } = clock;
  const more = incrementSeconds > 0 ? `, and ${spanInWords(incrementSeconds)} more after each turn` : "";
  const holidays = holidaysOf(clock) > 0 ? ` Each side has ${spanInWords(holidaysOf(clock))} of holiday.` : "";
  return `${spanInWords(bankSeconds)} a side${more}. Running out loses the game.${holidays}`;
}

/** As a clock's face shows it: the two largest units. */
export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [minutes, hours] = [Math.floor(seconds / minute), Math.floor(seconds / hour)];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

const dayAndTime = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** In the reader's own time zone. */
export function dateInWords(at: number | bigint): string {
  return dayAndTime.format(Number(at));
}
