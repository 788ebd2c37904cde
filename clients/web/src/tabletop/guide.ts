// Each lesson has one stretch of the game to itself, so that all are taught whatever the enemy does.
import type { Game, Progress } from "../board/interface";
import { Formation, Phase, type Tabletop } from "./messages";

type GuideProgress = Progress<Tabletop>;

const during =
  (phase: Phase) =>
  ({ view, awaited }: GuideProgress) =>
    awaited && view.situation?.phase === phase;

const fromTurn =
  (turn: number) =>
  ({ view }: GuideProgress) =>
    (view.situation?.turn ?? 0) >= turn;

function ownMoves({ events, view }: GuideProgress) {
  return events.flatMap(({ kind }) =>
    kind.case === "moved" && kind.value.piece?.side === view.side ? [kind.value] : [],
  );
}

function pastMoveOf(turn: number, progress: GuideProgress): boolean {
  const phase = progress.view.situation?.phase;
  return fromTurn(turn + 1)(progress) || (fromTurn(turn)(progress) && phase !== Phase.MOVE && phase !== Phase.CHARGE);
}

export const guide: Game<Tabletop>["guide"] = {
  side: 0,
  lessons: [
    {
      title: "Your troops",
      text: "The rounded trays are yours. Each dot is a figure, and the point shows which way a tray faces. They are well placed already: press “Accept the standard set-up”.",
      when: during(Phase.SET_UP),
      done: ({ view }) => !view.situation?.settingUp.includes(view.side),
    },
    {
      title: "Push a tray",
      text: "There is no grid. Drag a unit toward the enemy, let go, and press “Confirm move”. The dashed ring shows how far it can go: pull past it, and the unit stops where its move runs out.",
      when: during(Phase.MOVE),
      done: (progress) => pastMoveOf(1, progress) || ownMoves(progress).length > 0,
    },
    {
      title: "Face the enemy",
      text: "A unit shoots only into the red wedge ahead of it (skirmishers, all round), and best in the nearer part. A move proposes a facing. To choose another, select the unit, drag the gold handle at its front, and confirm. Turning uses up some of its move.",
      when: during(Phase.MOVE),
      done: (progress) =>
        pastMoveOf(1, progress) ||
        ownMoves(progress)
          .slice(1)
          .some(({ piece, to }) => piece?.footprint?.facing !== to?.facing),
    },
    {
      title: "Bring up the rest",
      text: "A gold diamond marks each unit that can still act. Press “All” to take them at once, and drag them as a body. Keep your commander near them: he steadies their nerve. When you have moved all that you want, press “End Move phase”.",
      when: during(Phase.MOVE),
      done: (progress) => pastMoveOf(1, progress),
    },
    {
      title: "Give them a volley",
      text: "Press “Fire with all”. The panel gives each unit a target, with its dice and the figures that it should take off. Change any that you like, and confirm. You can also select one unit with a gold diamond, and pick its target.",
      when: during(Phase.FIRE),
      done: ({ events, view }) =>
        events.some(({ kind }) => kind.case === "volley" && kind.value.firer?.side === view.side),
    },
    {
      title: "Form line",
      text: "A column marches fast, but fires and fights badly. Before the enemy is close, select a unit that is in column, press “Form line”, and confirm. That takes half of its move.",
      when: (progress) => fromTurn(2)(progress) && during(Phase.MOVE)(progress),
      done: (progress) =>
        pastMoveOf(2, progress) || ownMoves(progress).some(({ formation }) => formation === Formation.LINE),
    },
    {
      title: "Cold steel",
      text: "When an enemy is close ahead of a formed unit, your turn opens with a Charge phase. Read its chances and press “Declare”, or select it and pick another enemy. Charges go in as that phase ends, and work best on a flank or on shaken men.",
      when: fromTurn(3),
      done: (progress) => pastMoveOf(3, progress),
    },
    {
      title: "Nerve",
      text: "After heavy losses a unit tests its nerve with two dice, and low is good. One that fails falls back unformed, and a second failure breaks it. Each turn it tries to rally by itself.",
      when: fromTurn(3),
      done: (progress) => pastMoveOf(4, progress),
    },
    {
      title: "How to win",
      text: "Break the enemy's army, or lead on points, which are counted only when the battle ends: for their losses, and for the ground that matters. Pick any ground to learn what it does, and press “Hint” if you are stuck.",
      when: fromTurn(3),
    },
  ],
};
