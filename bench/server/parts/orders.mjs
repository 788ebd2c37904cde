// Whole games at full load: the CPU for each order, the bytes for each spectator, and the disk that is left used.
import { statSync } from "node:fs";
import { forEachBattle } from "../games.mjs";
import { fullLoad } from "../loads.mjs";
import { withFolder, withNewServer, withServerOn } from "../server.mjs";
import { withTables } from "../table.mjs";

/** Each game once, for clients that do not ask for lean updates. */
async function bytesInFull(games) {
  const play = (server) => withTables([server], games, games.length, (tables) => fullLoad(tables, {}), { lean: false });
  const { bytesAnUpdate, playersBytesAnUpdate, bytesAnOrder } = await withNewServer(play);
  return { bytesAnUpdate, playersBytesAnUpdate, bytesAnOrder };
}

export const orders = ({ matches }) =>
  forEachBattle((games) =>
    withFolder(async (folder) => {
      const file = `${folder}/bench.db`;
      const play = (server) => withTables([server], games, matches, (tables) => fullLoad(tables, { cpu: server.cpu }));
      const figures = await withServerOn(file, play);
      // A server that has stopped leaves no log beside the file.
      return { ...figures, inFull: await bytesInFull(games), diskKB: statSync(file).size / matches / 1000 };
    }),
  );
