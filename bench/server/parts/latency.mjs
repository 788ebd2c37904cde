// From an order to its opponent at a steady rate: alone, beside bots' games, and beside a match with a crowd.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { forEachBattle } from "../games.mjs";
import { spreadOut, steadyLoad } from "../loads.mjs";
import { launch, load_core } from "../machine.mjs";
import { withNewServer } from "../server.mjs";
import { withTables } from "../table.mjs";

const bot_games = 10;
const unpaced_bots = ["--bot-pace-ms", "0"];
const crowd_size = 5000;
// The crowd's arrival is announced to all of it up to 3 s later.
const settling_ms = 3500;

/** Each game is replaced as it ends. */
async function besideBots(server, scenario, work) {
  const bot = { token: await server.guest(), bot: "regular" };
  let working = true;
  const keepPlaying = async () => {
    while (working) {
      const { id } = await server.match(scenario, [bot, bot]);
      while ((await server.call("GET", `/matches/${id}`)).stage !== "STAGE_ENDED") await sleep(250);
    }
  };
  const games = Array.from({ length: bot_games }, keepPlaying);
  const figures = await work();
  working = false;
  await Promise.all(games);
  return figures;
}

/** Counts the orders that reach one of the table's own spectators, who joined first, before both of its players. */
function watchForOvertaking(table) {
  const viewers = [...table.players, ...table.spectators];
  const start = viewers.map((viewer) => viewer.updates);
  const had = (index) => viewers[index].updates - start[index];
  const count = { overtaken: 0 };
  for (const index of [2, 3]) {
    viewers[index].onUpdate = () => {
      if (had(index) > Math.min(had(0), had(1))) count.overtaken++;
    };
  }
  return count;
}

async function besideCrowd(server, tables, seconds) {
  const [table] = tables;
  // At the idle priority, so that reading for 5,000 does not delay the process that holds the stopwatch.
  const command = ["chrt", "--idle", "0", process.execPath, fileURLToPath(new URL("crowd.mjs", import.meta.url))];
  const crowd = launch(load_core, command, { stdio: ["ignore", "inherit", "inherit", "ipc"] });
  const ask = async (question) => {
    crowd.send(question);
    return (await once(crowd, "message"))[0];
  };
  await ask({ port: server.port, match: table.id, count: crowd_size - table.spectators.length });
  await sleep(settling_ms);
  const count = watchForOvertaking(table);
  const figures = await steadyLoad(tables, seconds, table);
  const { complete, updates } = await ask({ seq: table.spectators[0].seq });
  crowd.kill();
  const own = table.spectators.filter((viewer) => viewer.hasNoGap()).length;
  return { ...figures, ...count, updates, missedAny: crowd_size - complete - own };
}

export const latency = ({ matches, seconds }) =>
  forEachBattle((games) =>
    withNewServer(
      (server) =>
        withTables([server], games, matches, async (tables) => {
          const { scenario } = games[0];
          await spreadOut(tables);
          const steady = () => steadyLoad(tables, seconds);
          const figures = { alone: await steady(), withBots: await besideBots(server, scenario, steady) };
          // Every order at Tippecanoe reaches the spectators, so it is the harder case.
          if (scenario === "tippecanoe") figures.withCrowd = await besideCrowd(server, tables, seconds);
          return figures;
        }),
      unpaced_bots,
    ),
  );
