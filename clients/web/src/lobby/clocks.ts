import type { ClockSettings } from "../gen/bivouac/v1/api_pb";
import { counted } from "./facts";

export type Clock = Pick<ClockSettings, "bankSeconds" | "incrementSeconds">;

const minute = 60;
const day = 24 * 60 * minute;
const units = [
  [day, "day"],
  [60 * minute, "hour"],
  [minute, "minute"],
] as const;

export const offeredClocks: readonly Clock[] = [
  { bankSeconds: 15 * minute, incrementSeconds: 2 * minute },
  { bankSeconds: 45 * minute, incrementSeconds: 5 * minute },
  { bankSeconds: 3 * day, incrementSeconds: day },
  { bankSeconds: 14 * day, incrementSeconds: 3 * day },
];

export function spanInWords(seconds: number): string {
  const [size, name] = units.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return counted(seconds / size, name);
}

export function clockInWords({ bankSeconds, incrementSeconds }: Clock): string {
  const more = incrementSeconds > 0 ? `, and ${spanInWords(incrementSeconds)} more after each turn` : "";
  return `${spanInWords(bankSeconds)} a side${more}. Running out loses the game.`;
}
