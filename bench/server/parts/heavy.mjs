// From an order to its opponent at a steady rate, beside matches on tables that are made to be hard for the rules.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { gamesOf } from "../games.mjs";
import { spreadOut, steadyLoad } from "../loads.mjs";
import { launchBesideStopwatch } from "../machine.mjs";
import { withNewServer } from "../server.mjs";
import { withTables } from "../table.mjs";

// The larger has ten times the ground and ten times the pairs of enemies, which is the most that a file may have.
const sizes = { usual: { units: 10, features: 6 }, tenfold: { units: 32, features: 64 } };

const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Ragged round woods and buildings, in rows. */
function clump(nth) {
  const corner = (index) => {
    const [angle, radius] = [(index * Math.PI) / 16, 5.6 + ((index * 37 + nth * 11) % 14) / 10];
    const [x, y] = [66 + (nth % 8) * 15, 12 + Math.floor(nth / 8) * 30 + ((nth * 5) % 7)];
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  };
  return { kind: nth % 2 ? "building" : "woods", outline: listOf(32, corner) };
}

/** Woods whose thin teeth run the whole length of the table. */
function comb(nth) {
  const west = 50 + nth / 5;
  const tooth = (x) => [
    [x, 0.1],
    [x + 0.5, 240],
    [x + 0.2, 0.1],
  ];
  return { kind: "woods", outline: [[west, 0], ...listOf(10, (i) => tooth(west + 13 * i)).flat(), [west + 117.2, 0]] };
}

function scenarioText(ground, { units, features }) {
  const terrain = listOf(features, (nth) => {
    const { kind, outline } = ground(nth);
    const points = outline.map((point) => `[${point.map((inches) => inches.toFixed(2))}]`);
    return `[[terrain]]\nname = "ground ${nth}"\nkind = "${kind}"\noutline = [${points}]`;
  });
  const army = (side, x, facing) =>
    listOf(units, (nth) => {
      const place = `at = [${x}, ${3.75 + 7.5 * nth}]\nfacing = ${facing}`;
      return `[[units]]\nname = "${side} ${nth}"\nside = "${side}"\nzone = "${side}"\nfigures = 12\n${place}`;
    });
  const heading = `format = 1
rules = "tabletop"
title = "A crowded table"
sides = [{id = "west", name = "Westerners", edge = "west"}, {id = "east", name = "Easterners", edge = "east"}]
table = {width = 240, height = 240}
zones = [{name = "west", side = "west", x = [0, 45], y = [0, 240]},
         {name = "east", side = "east", x = [195, 240], y = [0, 240]}]`;
  return [heading, ...terrain, ...army("west", 40, 90), ...army("east", 200, 270)].join("\n");
}

async function besideHeavy(server, size, steady) {
  const players = launchBesideStopwatch(new URL("heavy-players.mjs", import.meta.url));
  players.send({ port: server.port, scenarios: ["clumps", "combs"].map((ground) => `${ground}-${size}`) });
  await once(players, "message");
  const figures = await steady();
  players.send({});
  const [theirs] = await once(players, "message");
  players.kill();
  return { ...figures, ...theirs };
}

export async function heavy({ matches, seconds, folder }) {
  const games = await gamesOf("stoney-creek");
  const scenarios = `${folder}/heavy`;
  mkdirSync(scenarios, { recursive: true });
  for (const [name, size] of Object.entries(sizes)) {
    writeFileSync(`${scenarios}/clumps-${name}.toml`, scenarioText(clump, size));
    writeFileSync(`${scenarios}/combs-${name}.toml`, scenarioText(comb, size));
  }
  const measure = (server) =>
    withTables([server], games, matches, async (tables) => {
      await spreadOut(tables);
      const steady = () => steadyLoad(tables, seconds);
      const figures = { alone: await steady() };
      for (const size of Object.keys(sizes)) figures[size] = await besideHeavy(server, size, steady);
      return figures;
    });
  return withNewServer(measure, ["--scenarios", scenarios]);
}
