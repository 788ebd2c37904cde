// What goes into a dispatch. resuming.spec.js reads one on the screen.
import { expect, test } from "@playwright/test";
import { dispatchAt, worstFirst } from "../../clients/web/src/match/state/dispatch.ts";

const loss = (text, weight, subject) => ({ text, dispatchItem: { tone: "loss", weight, subject } });
const gain = (text, weight, subject) => ({ text, dispatchItem: { tone: "gain", weight, subject } });
const texts = (news) => news?.map(({ text }) => text);

test("the worst loss comes first, then the rest by weight, and a unit is told of once", () => {
  const lines = [
    loss("Foot hit", 10, 1),
    loss("Foot broke", 60, 1),
    loss("Horse hit", 10, 2),
    loss("Horse hit again", 10, 2),
    { text: "Guns moved" },
    gain("Their general fell", 90, 3),
    gain("Warriors arrived", 30),
  ];
  expect(texts(worstFirst(lines))).toEqual(["Foot broke", "Their general fell", "Warriors arrived", "Horse hit again"]);
});

test("a dispatch runs from the end of one's turn to the start of the next, past any question between", () => {
  const snapshots = [
    [1, "blue", "blue"],
    [1, "blue", "blue", gain("Our volley", 10)],
    [1, "red", "red", loss("Our charge failed", 30)],
    [1, "red", "blue", loss("Their volley", 10)],
    [1, "red", "red", loss("Their charge", 60)],
    [2, "blue", "blue", gain("Arrivals", 20)],
    [2, "blue", "red"],
    [2, "blue", "blue", gain("Our second volley", 10)],
    [2, "red", "red"],
    [3, "blue", "blue"],
  ].map(([turn, side, awaited, ...lines], seq) => ({ seq, view: { turn, side }, awaited: [awaited], lines }));
  const at = (index) => texts(dispatchAt(snapshots, index, { status: (view) => view }, { viewer: "blue" })?.news);
  const news = ["Their charge", "Our charge failed", "Arrivals", "Their volley"];
  expect([3, 5, 7, 8, 9].map(at)).toEqual([undefined, news, news, news, undefined]);
});
