import { readFileSync } from "node:fs";
import { test as withMail } from "./notice-mocks.js";
import { expect, expectAccessible, look, openMatch, phone, test, withoutMotion } from "./support/fixtures.js";
import { button, endPhase, heading } from "./support/steps.js";

test.use(withoutMotion);

const password = "powder and shot";
const field = (scope, label) => scope.getByLabel(label, { exact: true });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const refusal = (scope) => scope.locator("form").getByRole("alert");
const masthead = (page) => page.getByRole("navigation", { name: "Site" });
const section = (page, name) => page.getByRole("region", { name, exact: true });

async function inspect(page, name) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
  await expectAccessible(page);
  await look(page, `accounts-${name}`);
}

async function enter(page, action, name, secret = password) {
  await field(page, "Name").fill(name);
  await field(page, "Password").fill(secret);
  await button(page, action).click();
}

async function member(person, name, options) {
  const someone = await person(undefined, options);
  await someone.context.request.post("/api/v1/accounts", { data: { name, password } });
  return someone;
}

async function game(server, player) {
  const seats = { "first-nations": player, american: await server.guest("Ben") };
  return server.startMatch({ scenario: "tippecanoe", seats });
}

test("a guest signs up, plays on from a phone, and logs out everywhere", async ({ person, server }) => {
  await server.call("/accounts", { body: { name: "Renée", password } });
  const ann = await person("Ann");
  const { page } = ann;
  const id = await game(server, ann);
  await page.goto("/me");
  await expect(heading(page, "You are playing as a guest")).toBeVisible();
  await inspect(page, "guest");
  await link(page, "Sign up").click();
  await expect(field(page, "Name")).toHaveValue("Ann");
  await field(page, "Name").fill("Annabel");
  await field(page, "Password").fill(password);
  await page.reload();
  await expect(field(page, "Name")).toHaveValue("Annabel");
  await expect(field(page, "Password")).toHaveValue("");
  await enter(page, "Create account", "RENE\u0301E");
  await expect(refusal(page)).toContainText('looks too like "Renée"');
  await inspect(page, "sign-up");
  await enter(page, "Create account", "李安");
  await expect(heading(page, "Your account")).toBeVisible();

  const other = (await person(undefined, phone)).page;
  await other.goto("/rules?from=phone");
  await link(other, "Log in").click();
  await enter(other, "Log in", "李安", "not the one");
  await expect(refusal(other)).toContainText("The password is wrong");
  await inspect(other, "log-in");
  await enter(other, "Log in", "李安");
  await expect(other).toHaveURL("/rules?from=phone");
  await openMatch(other, id);
  await endPhase(other);

  await page.reload();
  await expect(section(page, "Devices").getByRole("listitem")).toHaveCount(2);
  await inspect(page, "account");
  await button(page, "Log out everywhere").click();
  await button(page.getByRole("dialog"), "Log out everywhere").click();
  await expect(link(page, "Log in")).toBeVisible();
  const offer = link(other.getByRole("dialog"), "Log in");
  await expect(offer).toBeVisible();
  await inspect(other, "thrown-out");
  await offer.click();
  await enter(other, "Log in", "李安");
  await expect(other).toHaveURL(`/m/${id}`);
});

test("logging in brings a guest's games along, and never leads off the site", async ({ person, server }) => {
  const account = await server.call("/accounts", { body: { name: "Annabel", password } });
  const guest = await person("Ann", { colorScheme: "dark" });
  const { page } = guest;
  const id = await game(server, guest);
  await page.goto("/login?next=//other.example.org");
  await expect(page.getByLabel("Bring along the games played here as Ann")).toBeChecked();
  await inspect(page, "bringing");
  await enter(page, "Log in", "annabel");
  await expect(masthead(page)).toContainText("Annabel");
  await expect(page).toHaveURL("/");
  expect((await server.call("/me/matches", account)).matches.map((match) => match.id)).toEqual([id]);
});

test("an account makes a token, changes its password, takes its data and goes", async ({ person, server }) => {
  const name = "<img src=x onerror=alert(1)>";
  const { page } = await member(person, name, phone);
  await page.goto("/me");
  await field(page, "What the token is for").fill("My bot");
  await button(page, "Make a token").click();
  const token = await field(page, "New token").inputValue();
  expect((await server.call("/me", { token })).name).toBe(name);
  await inspect(page, "token");
  await button(page, "Revoke My bot").click();
  await expect(section(page, "API tokens").getByRole("listitem")).toHaveCount(0);
  await expect(field(page, "New token")).toBeHidden();
  await expect(server.call("/me", { token })).rejects.toThrow("revoked");

  await server.call("/accounts/log-in", { body: { name, password } });
  await page.getByText("Change your password").click();
  await field(page, "Present password").fill(password);
  await field(page, "New password").fill("a different one");
  await button(page, "Change password").click();
  await expect(page.getByRole("dialog")).toContainText("1 other device will be logged out.");
  await button(page, "Change it").click();
  await expect(field(page, "New password")).toBeHidden();

  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Download my data").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).account.name).toBe(name);

  await game(server, {
    token: (await server.call("/accounts/log-in", { body: { name, password: "a different one" } })).token,
  });
  await button(page, "Delete my account").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("You will resign 1 game.");
  await field(dialog, "Your password").fill(password);
  await button(dialog, "Delete for good").click();
  await expect(refusal(dialog)).toContainText("The password is wrong");
  await inspect(page, "deletion");
  await field(dialog, "Your password").fill("a different one");
  await button(dialog, "Delete for good").click();
  await link(page, "Log in").click();
  await enter(page, "Log in", name, "a different one");
  await expect(refusal(page)).toContainText("No account has that name");
});

test("a deletion or an export that is refused does not seem to succeed", async ({ person, server }) => {
  const { page } = await member(person, "Ann");
  await page.goto("/me");
  await page.route("**/me/export", (route) =>
    route.fulfill({ status: 429, json: { code: "rate_limited", message: "Too many exports." } }),
  );
  await link(page, "Download my data").click();
  await expect(section(page, "Your data").getByRole("alert")).toContainText("Too many exports.");

  await button(page, "Delete my account").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  const { token } = await server.call("/accounts/log-in", { body: { name: "Ann", password } });
  await server.call("/me/sessions", { token, method: "DELETE" });
  await field(page.getByRole("dialog"), "Your password").fill(password);
  await button(page, "Delete for good").click();
  await enter(page, "Log in", "Ann");
  await expect(heading(page, "Your account")).toBeVisible();
});

test("with no mail server, the host's link gives a guest's seat back, once", async ({ person, server }) => {
  const id = await game(server, await server.guest("Ann"));
  const { page } = await person(undefined, phone);
  await page.goto("/login");
  await link(page, "Lost your password?").click();
  await expect(page.getByText("This server sends no mail")).toBeVisible();
  await inspect(page, "no-mail");
  const recovery = server.admin("recover", "--match", id, "--side", "first-nations");
  await page.goto(recovery);
  await button(page, "Take up my games").click();
  await expect(masthead(page)).toContainText("Ann");
  await openMatch(page, id);
  await endPhase(page);
  await page.goto(recovery);
  await expect(heading(page, "This link does not work")).toBeVisible();
});

for (const guestName of [undefined, "Annie"]) {
  const who = guestName ? "a guest with a game" : "a fresh visitor";
  withMail(
    `${who} signs up with an address, logs in by it, and recovers a lost password`,
    async ({ person, relay, server }) => {
      const mailed = async (path) => {
        const find = () => relay.mails.join("").match(new RegExp(`http://\\S+${path}#\\w+`))?.[0];
        await expect.poll(find).toBeTruthy();
        return find();
      };
      const visitor = await person(guestName);
      if (guestName) await game(server, visitor);
      const { page } = visitor;
      await page.goto("/signup");
      await field(page, "Mail address (optional)").fill("ann@example.org");
      await enter(page, "Create account", "Ann");
      await page.goto(await mailed("/confirm"));
      await button(page, "Confirm").click();
      await link(page, "choose which notices you get").click();
      await expect(section(page, "Mail and password")).toContainText("Your mail goes to ann@example.org");
      await button(page, "Log out").click();
      await link(page, "Log in").click();
      await enter(page, "Log in", "ann@example.org");
      await link(masthead(page), "Ann").click();
      await button(page, "Log out").click();

      await link(page, "Log in").click();
      await link(page, "Lost your password?").click();
      await field(page, "Name or mail address").fill("ann@example.org");
      await button(page, "Mail me a link").click();
      await expect(page.getByText("a link is on its way")).toBeVisible();
      await inspect(page, "asking");
      await page.goto(await mailed("/recover"));
      await field(page, "New password").fill("a different one");
      await inspect(page, "recovering");
      await button(page, "Save and log in").click();
      await expect(masthead(page)).toContainText("Ann");
    },
  );
}

test.describe("on an invite-only server", () => {
  test.use({ serverFlags: { "sign-up": "invite" } });

  test("the host's link signs one person up", async ({ person, server }) => {
    const invite = server.admin("invite");
    const { page } = await person();
    await page.goto(invite);
    await enter(page, "Create account", "Ann");
    await expect(masthead(page)).toContainText("Ann");

    const late = (await person()).page;
    await late.goto("/signup");
    await field(late, "Invite link").fill(invite);
    await enter(late, "Create account", "Ben");
    await expect(refusal(late)).toContainText("has been used");
    await inspect(late, "invite-only");
  });
});
