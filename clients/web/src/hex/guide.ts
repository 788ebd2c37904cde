// The guided first game. It names no unit and no number, so that it suits any teaching scenario.
// Each lesson has one stretch of one turn, so that none comes twice and none waits for a phase that may pass by itself.
import type { Lesson, Progress } from "../board/interface";
import { Phase, StrikeKind } from "../gen/bivouac/hex/v1/hex_pb";
import { type HexMessages, isReady, ownSide } from "./view";

type GuideProgress = Progress<HexMessages>;

function isOwn(progress: GuideProgress, unit: number): boolean {
  return progress.view.units[unit - 1]?.side === ownSide(progress);
}

function inPhase(...phases: Phase[]): (progress: GuideProgress) => boolean {
  return ({ view, awaited }) => awaited && phases.includes(view.turn?.phase ?? Phase.UNSPECIFIED);
}

function hasMoved(progress: GuideProgress): boolean {
  return progress.events.some(({ kind }) => kind.case === "moved" && isOwn(progress, kind.value.unit));
}

function shotsFired(progress: GuideProgress): number {
  return progress.events.filter(
    ({ kind }) => kind.case === "strike" && kind.value.kind === StrikeKind.SHOT && isOwn(progress, kind.value.unit),
  ).length;
}

/** The turn that teaches the charge. The first teaches moving and firing, which leaves nobody to charge with. */
const charging_turn = 2;

function hasChargedSince(number: number, progress: GuideProgress): boolean {
  const start = progress.events.findIndex(({ kind }) => kind.case === "phaseBegan" && kind.value.number >= number);
  const since = start < 0 ? [] : progress.events.slice(start);
  return since.some(({ kind }) => kind.case === "charged" && isOwn(progress, kind.value.unit));
}

function pastLineOf(number: number): (progress: GuideProgress) => boolean {
  return ({ view: { turn } }) =>
    turn !== undefined && (turn.number > number || (turn.number === number && turn.phase !== Phase.LINE));
}

function ownTurnFrom(number: number): (progress: GuideProgress) => boolean {
  return ({ view, awaited }) => awaited && (view.turn?.number ?? 0) >= number;
}

const pastFirstLine = pastLineOf(1);

function pastTurn(number: number): (progress: GuideProgress) => boolean {
  return ({ view }) => (view.turn?.number ?? 0) > number;
}

export const primer = [
  "Select a unit with a gold rim, then a marked hex to draw its move or a ringed enemy to attack. Move all draws a move for every unit, for you to change and confirm.",
  "Make all your moves before you fire: the first attack of a phase ends its movement. Moves can be undone; dice cannot.",
  "A unit fires forward, fires back best at what it faces, and breaks at half strength.",
];

export const lessons: readonly Lesson<HexMessages>[] = [
  {
    title: "Pick a unit",
    text: "Yours are the round counters, and a gold rim marks those that can act now. The number is a unit's strength and the point on its edge shows where it faces. Select one with a gold rim.",
    done: (progress) => isReady(progress.view, progress.selected ?? 0) || hasMoved(progress) || pastFirstLine(progress),
  },
  {
    title: "Advance",
    text: "Select a marked hex: a gunsight in it means that the unit will have a target from there. The arrows round the drawn unit turn it, and the red area is what it covers. Then press Move.",
    done: (progress) => hasMoved(progress) || shotsFired(progress) > 0 || pastFirstLine(progress),
  },
  {
    title: "Move first, then fire",
    text: "The first shot ends all movement for the phase, so move the rest now. Move all proposes a place for each: select a unit to change it, and then confirm. Undo takes a move back.",
    when: inPhase(Phase.LINE),
    done: (progress) =>
      shotsFired(progress) > 0 ||
      pastFirstLine(progress) ||
      (progress.view.ready?.units ?? []).every((unit) => progress.view.tokens[unit - 1]?.movedIn),
  },
  {
    title: "Open fire",
    text: "Select a unit, then an enemy ringed in red. The panel gives your chance to hit. If the odds come up first, press Fire. A target that stands fires back, and a unit breaks at half strength. Fire with all picks a target for each of the rest, and you confirm once. Or press End phase.",
    when: inPhase(Phase.LINE),
    done: pastFirstLine,
  },
  {
    title: "Horse and commanders",
    text: "Cavalry and commanders act in the Special phase, which is the last of your turn. Keep your commander near his troops, who then shoot better. Bring them up with Move all, or one by one, and press End turn.",
    when: inPhase(Phase.SPECIAL),
    done: pastTurn(1),
  },
  {
    title: "Hold your fire",
    text: "Infantry that has fired cannot charge. This turn, leave one unit unfired, and within two hexes of an enemy. Fire with the others if you like, and then press End phase.",
    when: ownTurnFrom(charging_turn),
    done: pastLineOf(charging_turn),
  },
  {
    title: "Charge",
    text: "Pick a charge from the panel's list, or select a unit that held its fire and then a ringed enemy. A rush reaches two hexes and must roll to hit; an assault, from the next hex, always hits, and the defender strikes back. The defender fires first, so read the odds before you confirm.",
    when: ownTurnFrom(charging_turn),
    done: (progress) => hasChargedSince(charging_turn, progress) || pastTurn(charging_turn)(progress),
  },
  {
    title: "Win the field",
    text: "You know enough. Fire from cover, gang up on a weakened unit, and shoot from behind, where the return fire is weakest. With nothing selected, the panel shows how near each side is to defeat, and the log has every die. Hint suggests an order.",
    when: ownTurnFrom(charging_turn),
    done: pastTurn(charging_turn + 1),
  },
];
