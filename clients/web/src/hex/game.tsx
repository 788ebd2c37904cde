// The hex game, as the match screen sees it.
import type { Game, RollOdds, Sound, Transition, Viewpoint } from "../board/interface";
import type { Event, View } from "../gen/bivouac/hex/v1/hex_pb";
import { isShot, timelineOf, together } from "./board/timeline";
import { lessons, primer } from "./guide";
import { hit, log } from "./log";
import { status } from "./status";
import { Table } from "./table";
import { Thumbnail } from "./thumbnail";
import { apply, type HexMessages, sideAt, standing } from "./view";
import { describe } from "./words";

function soundsOf({ kind }: Event): Sound[] {
  if (kind.case === "moved") return ["march"];
  if (kind.case === "charged") return ["charge"];
  if (kind.case !== "strike") return [];
  return [isShot(kind.value) ? "volley" : "melee", ...(kind.value.broke ? (["rout"] as const) : [])];
}

function strengthOf(view: View, side: number): number {
  return standing(view).reduce((sum, { unit, token }) => sum + (unit.side === side ? token.strength : 0), 0);
}

/** Every roll to hit. */
function rollOdds({ after, events }: Transition<HexMessages>, { sides }: Viewpoint): RollOdds[] {
  return events.flatMap(({ kind }) => {
    if (kind.case !== "strike" || !kind.value.d20) return [];
    const side = sideAt(sides, after.units[kind.value.unit - 1]?.side).id;
    return [{ side, tries: 1, chance: (21 - kind.value.needed) / 20, successes: Number(hit(kind.value)) }];
  });
}

const game: Game<HexMessages> = {
  apply,
  status,
  Table,
  Thumbnail,
  log,
  sounds: ({ events }) => [...new Set(events.flatMap(soundsOf))],
  milliseconds: (transition) => timelineOf(transition).ms,
  together,
  describe,
  warnings: (preview) => preview.warnings,
  primer,
  strengthUnit: "strength",
  strengths: (view) => [strengthOf(view, 0), strengthOf(view, 1)],
  rollOdds,
  guide: { side: 0, lessons },
};

export default game;
