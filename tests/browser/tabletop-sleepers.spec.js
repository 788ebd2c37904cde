// The turns before the alarm, on the shipped scenario: it counts on no tunable number.
import { expect, expectAccessible, look, phone, test, withoutMotion } from "./support/fixtures.js";
import { Table } from "./support/tabletop-table.js";

test.use(withoutMotion);

test("a sleeper sets his watch and standing orders in the enemy's turn, who hears nothing of it", async ({
  person,
  server,
}) => {
  const [ann, ben] = [await person("Ann"), await person("Ben", phone)];
  const match = await server.startMatch({ scenario: "stoney-creek", seats: { british: ann, american: ben } });
  const [british, american] = [await Table.open(ann, match), await Table.open(ben, match)];
  const watch = ben.page.getByRole("group", { name: /^On watch/ });
  const press = (within, name) => american.ordering(() => within.getByRole("button", { name, exact: true }).tap());

  await press(watch, "Towson");
  await expect(watch).toContainText("On watch: 1 of");
  await look(ben.page, "sleepers-set-up");
  await american.acceptSetUp();
  await british.acceptSetUp();
  await british.expectPhase("Move");
  await expect(british.panel).toContainText(/\d+% to keep silent/);
  await expect(british.panel).toContainText(/Delay is free until turn \d+ ends. An alarm on turn \d+ gives the enemy/);
  await look(ann.page, "sleepers-creeping");

  // A move that is drawn before the sleeper's orders, and confirmed after them.
  const [x, y] = await british.place("Norton");
  await british.drag("Norton", [x + 3, y]);
  const seq = await british.screen.getAttribute("data-seq");
  await expect(american.panel).toContainText("Your camp is asleep");
  await press(watch, "Towson");
  await expect(watch).toContainText("On watch: 0 of");
  await look(ben.page, "sleepers-asleep");
  await american.tap("25th");
  await press(american.panel, "Hold");
  await press(american.panel, "Keep watch");
  await expect(american.button("Hold")).toHaveAttribute("aria-pressed", "true");
  await expect(american.button("Keep watch")).toHaveAttribute("aria-pressed", "true");
  await look(ben.page, "sleepers-unit");
  await expectAccessible(ben.page);

  await british.confirm();
  await expect(british.screen).toHaveAttribute("data-seq", String(Number(seq) + 1));
  await british.expectAt("Norton", [x + 3, y]);
});
