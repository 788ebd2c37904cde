import type { Game, Progress } from "../board/interface";
import { type Event, Phase, type Tabletop } from "./messages";

type GuideProgress = Progress<Tabletop>;

const during =
  (phase: Phase) =>
  ({ view, awaited }: GuideProgress) =>
    awaited && view.situation?.phase === phase;

function seen({ events }: GuideProgress, kind: Event["kind"]["case"]): boolean {
  return events.some((event) => event.kind.case === kind);
}

function ownMoves({ events, view }: GuideProgress) {
  return events.flatMap(({ kind }) =>
    kind.case === "moved" && kind.value.piece?.side === view.side ? [kind.value] : [],
  );
}

function pastFirstMove(progress: GuideProgress): boolean {
  const { turn = 0, phase } = progress.view.situation ?? {};
  return turn > 1 || (turn === 1 && phase !== Phase.MOVE && phase !== Phase.CHARGE);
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
      text: "There is no grid. Drag a unit toward the enemy, let go, and press the green tick. The dashed ring shows how far it can go: pull past it, and the unit stops where its move runs out.",
      when: during(Phase.MOVE),
      done: (progress) => ownMoves(progress).length > 0,
    },
    {
      title: "Face the enemy",
      text: "A unit shoots only into the red wedge ahead of it (skirmishers, all round), and best in the nearer part. Select one, drag the gold handle at its front to turn it, and confirm. Turning uses up some of its move.",
      when: during(Phase.MOVE),
      done: (progress) =>
        pastFirstMove(progress) || ownMoves(progress).some(({ piece, to }) => piece?.footprint?.facing !== to?.facing),
    },
    {
      title: "Bring up the rest",
      text: "A gold diamond marks each unit that can still act. Keep your commander near them: he steadies their nerve. When you have moved all that you want, end the phase.",
      when: during(Phase.MOVE),
      done: pastFirstMove,
    },
    {
      title: "Give them a volley",
      text: "Select a unit with a gold diamond. Each enemy that it can hit shows the figures that it should lose, and the panel shows the dice. Pick one to fire.",
      when: during(Phase.FIRE),
      done: ({ events, view }) =>
        events.some(({ kind }) => kind.case === "volley" && kind.value.firer?.side === view.side),
    },
    {
      title: "Cold steel",
      text: "An enemy is near enough to charge. Select a marked unit to see its chances, and pick the enemy to declare. Charges go in when you end the phase, and work best on a flank or on shaken men.",
      when: during(Phase.CHARGE),
      done: (progress) => seen(progress, "charged"),
    },
    {
      title: "Nerve",
      text: "After heavy losses a unit tests its nerve with two dice, and low is good. One that fails falls back unformed, and a second failure breaks it. Each turn it tries to rally by itself.",
      when: (progress) => seen(progress, "tested"),
    },
    {
      title: "How to win",
      text: "Break the enemy's army, or lead on points after the last turn: for their losses, and for the ground that matters. Click any ground to learn what it does, and try Hint if you are stuck.",
      when: ({ view }) => (view.situation?.turn ?? 0) >= 3,
    },
  ],
};
