// What an order costs the thread that commits to SQLite, with the usual number of matches and with ten times as many.
import { readdirSync, readFileSync } from "node:fs";
import { forEachBattle } from "../games.mjs";
import { fullLoad } from "../loads.mjs";
import { withNewServer } from "../server.mjs";
import { withTables } from "../table.mjs";

const orders_a_match = { usual: 100, tenfold: 20 };

/** The thread that commits is the one that has written most. */
function metersOf(server) {
  const threads = `/proc/${server.child.pid}/task`;
  const count = (thread, name) =>
    Number(new RegExp(`${name}: (\\d+)`).exec(readFileSync(`${threads}/${thread}/io`, "utf8"))[1]);
  const [writer] = readdirSync(threads).sort((one, other) => count(other, "wchar") - count(one, "wchar"));
  return {
    cpu: server.cpu,
    storeCpu: () => Number.parseInt(readFileSync(`${threads}/${writer}/schedstat`, "utf8"), 10) / 1000,
    writeCalls: () => count(writer, "syscw"),
    bytesWritten: () => count(writer, "wchar"),
  };
}

const writesAt = (games, matches, most) =>
  withNewServer((server) => withTables([server], games, matches, (tables) => fullLoad(tables, metersOf(server), most)));

export const writes = async ({ matches }) => ({
  usual: await forEachBattle((games) => writesAt(games, matches, orders_a_match.usual)),
  tenfold: await forEachBattle((games) => writesAt(games, 10 * matches, orders_a_match.tenfold)),
});
