import { test } from "./notice-mocks.js";
import { expect, expectAccessible, look, openMatch, phone, withoutMotion } from "./support/fixtures.js";
import { fromMenu } from "./support/steps.js";

test.use(withoutMotion);

async function addWebhook(page, url) {
  await page.getByLabel("Webhook URL").fill(url);
  await page.getByRole("button", { name: "Add the webhook" }).click();
}

test("a guest adds a webhook, sees it fail and recover, and is told of a turn", async ({ person, server, chat }) => {
  const ann = await person("Ann", phone);
  const { page } = ann;
  await page.goto("/me");
  await page.getByRole("button", { name: "Add Discord or Slack" }).click();
  await addWebhook(page, "ftp://127.0.0.1/hook");
  await expect(page.getByText("must begin with https://")).toBeVisible();
  await expectAccessible(page);
  await look(page, "notices-adding");

  chat.status = 404;
  await addWebhook(page, `http://127.0.0.1:${chat.port}/hook`);
  const channel = page.getByRole("group", { name: "Discord: 127.0.0.1" });
  await expect(channel).toContainText("removed or revoked");
  await expectAccessible(page);
  await look(page, "notices-failed");
  chat.status = 204;
  await channel.getByRole("button", { name: "Send a test" }).click();
  await expect(channel).toContainText("Last delivered");

  let release;
  const slowLink = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/api/v1/channels/*", (route) => slowLink.then(() => route.continue()));
  for (const topic of ["Results", "Reminders"]) await channel.getByLabel(topic).uncheck();
  release();
  const topics = async () => (await server.call("/me/channels", ann)).channels[0].topics;
  await expect.poll(topics).toEqual({ turns: true, invitations: true });
  await expect(channel.getByLabel("Reminders")).not.toBeChecked();
  await server.startMatch({
    scenario: "tippecanoe",
    seats: { "first-nations": ann, american: await server.guest("@everyone") },
  });
  await expect.poll(() => chat.posts.at(-1).content, { timeout: 30_000 }).toContain("Your turn at Tippecanoe");
  expect(chat.posts.at(-1).content).not.toContain("@everyone");

  await channel.getByRole("button", { name: "Remove" }).click();
  await expect(channel).toBeHidden();
});

test("mail begins with a confirmed address, and a link in it stops it", async ({ person, server, relay }) => {
  const linkIn = async (index, path) => {
    await expect.poll(() => relay.mails.length).toBeGreaterThan(index);
    return relay.mails[index].match(`${path}#\\w+`)[0];
  };
  const { page, context } = await person();
  await context.request.post("/api/v1/accounts", {
    data: { name: "Cat", password: "powder and shot", mail: "cat@example.org" },
  });
  await server.call("/accounts/confirmation", { body: { key: (await linkIn(0, "/confirm")).split("#")[1] } });
  await page.goto("/me");
  const channel = page.getByRole("group", { name: "Mail: cat@example.org" });
  await expect(channel.getByLabel("Your turn")).toBeChecked();
  await channel.getByRole("button", { name: "Send a test" }).click();
  await expect(channel).toContainText("Last delivered");
  await look(page, "notices-mail");

  const { page: elsewhere } = await person(undefined, phone);
  await elsewhere.goto(`/api/v1${(await linkIn(1, "/unsubscribe")).replace("#", "/")}`);
  await expect(elsewhere.getByRole("button", { name: "Unsubscribe" })).toBeVisible();
  await expectAccessible(elsewhere);
  await look(elsewhere, "notices-unsubscribe");
  await elsewhere.getByRole("button", { name: "Unsubscribe" }).click();
  await expect(elsewhere.getByText("no more of these")).toBeVisible();
  await page.reload();
  await expect(channel.getByLabel("Your turn")).not.toBeChecked();
  await expect(channel).toContainText("Nothing is sent here");
});

test("a club and a game each get a webhook, and both hear the result", async ({ person, server, chat }) => {
  const [ann, bob] = [await person("Ann"), await person("Bob")];
  const club = await server.foundClub([ann, bob], { private: true });
  await bob.page.goto(`/clubs/${club}?tab=settings`);
  await expect(bob.page.getByText("For notices by mail")).toBeVisible();
  await expect(bob.page.getByRole("button", { name: "Add Discord or Slack" })).toBeHidden();

  const { page } = ann;
  const add = async (format, shot) => {
    await page.getByRole("button", { name: "Add Discord or Slack" }).click();
    await page.getByText(format, { exact: true }).click();
    await addWebhook(page, `http://127.0.0.1:${chat.port}/${format}`);
    await expect(page.getByRole("group", { name: `${format}: 127.0.0.1` })).toContainText("Last delivered");
    await expectAccessible(page);
    await look(page, shot);
  };
  await page.goto(`/clubs/${club}?tab=settings`);
  await add("Slack", "notices-club");
  const id = await server.startMatch({ scenario: "tippecanoe", club, seats: { "first-nations": ann, american: bob } });
  await openMatch(page, id);
  await fromMenu(page, "Notices of this game");
  await add("Discord", "notices-game");

  for (const { token } of [ann, bob])
    await server.call(`/matches/${id}/draw`, { token, body: { action: "OFFER_ACTION_OFFER" } });
  const heardInBoth = () =>
    ["text", "content"].map((field) => chat.posts.some((post) => post[field]?.includes("in a draw")));
  await expect.poll(heardInBoth).toEqual([true, true]);
});
