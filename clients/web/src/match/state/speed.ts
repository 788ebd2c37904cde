import { persistentStore } from "../../design/preferences";

/** How many times faster than normal each plays. */
export const speeds = { Slow: 0.5, Normal: 1, Fast: 2, Instant: Number.POSITIVE_INFINITY };

export const chosenSpeed = persistentStore("speed", "Normal");

export function speedNow(): number {
  return new Map(Object.entries(speeds)).get(chosenSpeed.value) ?? speeds.Normal;
}

/** The pause between a player's own shots, when they give many at once: each is seen, and none is waited out. */
export function betweenShotsMs(): number {
  return 400 / speedNow();
}
