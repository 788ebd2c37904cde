// A process of spectators. It is told where to join, and later the seq that all should have reached. With `within_ms`
// they arrive evenly over that time, however long each has to wait.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { inParallel } from "../machine.mjs";
import { until, Viewer } from "../table.mjs";

process.on("disconnect", () => process.exit());

const [{ port, match, count, after, within_ms }] = await once(process, "message");
const join = () => Viewer.join(port, { match, after });
const arriveInTurn = (_, index) => sleep((index * within_ms) / count).then(join);
const viewers = await (within_ms
  ? Promise.all(Array.from({ length: count }, arriveInTurn))
  : inParallel(count, 50, join));
process.send({});

const [{ seq }] = await once(process, "message");
const hasAll = (viewer) => viewer.seq === seq && viewer.hasNoGap();
// Those who never get there are counted.
await until("the crowd has every update", () => viewers.every(hasAll)).catch(() => {});
process.send({ complete: viewers.filter(hasAll).length, updates: viewers[0].updates });
