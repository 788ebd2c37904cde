// Pieces that are in hand together but far apart go as separate bodies, each at its own pace and about its own middle.
import { corners, gap, inch } from "../geometry";
import { Phase } from "../messages";
import type { Token } from "../pieces/tokens";

const widest_gap = 12 * inch;

function reaches(one: Token, other: Token): boolean {
  return corners(one.spot).some((corner) => gap(other.spot, corner) <= widest_gap);
}

/** The one with most units comes first. They are judged where they stand, so no drawing regroups them. */
export function partiesOf(pieces: readonly Token[], phase: Phase): Token[][] {
  if (phase !== Phase.MOVE) return [[...pieces]];
  let parties: Token[][] = [];
  for (const piece of pieces) {
    const near = parties.filter((party) => party.some((other) => reaches(piece, other) || reaches(other, piece)));
    const joined = [...near.flat(), piece].sort((a, b) => a.id - b.id);
    parties = [...parties.filter((party) => !near.includes(party)), joined];
  }
  const units = (party: Token[]) => party.filter(({ unit }) => unit).length;
  return parties.sort((a, b) => units(b) - units(a));
}
