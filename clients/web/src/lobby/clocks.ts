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

const day_parts = { weekday: "short", day: "numeric", month: "short" } as const;
const withoutYear = new Intl.DateTimeFormat("en-GB", day_parts);
const withYear = new Intl.DateTimeFormat("en-GB", { ...day_parts, year: "numeric" });
const timeOfDay = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

/** The site's one form of date, such as "Fri 22 Jan", in the reader's time zone. Any year but this one is added. */
export function dayInWords(at: number | bigint): string {
  const date = new Date(Number(at));
  return (date.getFullYear() === new Date().getFullYear() ? withoutYear : withYear).format(date).replace(",", "");
}

/** The same with the time of day. */
export function dateInWords(at: number | bigint): string {
  return `${dayInWords(at)}, ${timeOfDay.format(Number(at))}`;
}
