// What matches of bots alone take from a server, with nobody watching and no last turn.
import { setTimeout } from "node:timers/promises";
import { inParallel } from "../machine.mjs";
import { withNewServer } from "../server.mjs";

async function startBots(server, token) {
  const match = await server.post("/matches", token, { scenario: "tippecanoe", options: { printed_victory: true } });
  for (const { invite } of match.seats)
    await server.post(`/matches/${match.id}/seats`, token, { invite, bot: "veteran" });
  return match.id;
}

const costOf = (count, seconds) =>
  withNewServer(async (server) => {
    const token = await server.guest();
    const [began, cpu] = [performance.now(), server.cpu()];
    const ids = await inParallel(count, 10, () => startBots(server, token));
    await setTimeout(seconds * 1000);
    await inParallel(count, 10, (index) => server.call("DELETE", `/matches/${ids[index]}`, { token }));
    const [elapsed, used] = [(performance.now() - began) / 1000, server.cpu() - cpu];
    const steps = await inParallel(count, 1, async (index) => {
      const record = await server.call("GET", `/matches/${ids[index]}/record`);
      return record.steps.filter(({ order }) => order).length;
    });
    const orders = steps.reduce((sum, one) => sum + one);
    return { count, ordersASecondEach: orders / count / elapsed, cores: used / 1e6 / elapsed };
  });

export const bots = async ({ seconds }) => ({ few: await costOf(10, seconds), many: await costOf(100, seconds) });
