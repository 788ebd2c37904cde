import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../browser/support/server.js";
import { certify, expect, inProject, test } from "./fixtures.js";

const site = "https://club.test/games";
const logIn = { user: "games@club.test", password: "dry powder" };

test.skip(process.getuid() !== 0, "Postfix runs only as root.");
test.skip(!existsSync("/etc/debian_version"), "The test unpacks Debian's package of Postfix.");

function setSender(folder, address) {
  writeFileSync(join(folder, "bivouac.toml"), `mail_from = "${address}"\n`);
}

/** Waits for a mail that holds these words, and takes it out of the mailbox. */
async function takeMail(folder, words) {
  const box = join(folder, "mail/cat/new");
  const files = () => (existsSync(box) ? readdirSync(box) : []).map((name) => join(box, name));
  const wanted = () => files().find((file) => readFileSync(file, "utf8").includes(words));
  await expect.poll(wanted, { intervals: [100], message: `a mail with "${words}"` }).toBeDefined();
  const mail = readFileSync(wanted(), "utf8");
  rmSync(wanted());
  return mail;
}

const keyIn = (mail) => mail.match(/https:\S+#(\S+)/)[1];

test.use({
  serverFlags: async ({ folder, start }, use) => {
    const [port, certificate] = [await freePort(), certify(folder)];
    await start(inProject("scripts/postfix.sh"), [folder, port, logIn.user, logIn.password], { port });
    setSender(folder, "mistaken@club.test");
    await use({
      config: join(folder, "bivouac.toml"),
      "public-url": site,
      "smtp-url": `smtp://127.0.0.1:${port}`,
      "smtp-user": logIn.user,
      "smtp-password": logIn.password,
      "smtp-ca-file": certificate,
    });
  },
});

test("Postfix carries a sign-up, a turn notice and a recovery, once the host has mended the sender", async ({
  server,
  folder,
}) => {
  const signUp = (name, token) =>
    server.call("/accounts", { token, body: { name, password: "powder and shot", mail: `${name}@club.test` } });
  const cat = await signUp("cat", (await server.guest("cat")).token);
  await expect.poll(() => server.output).toContain("Sender address rejected: not owned by user");
  await server.kill();
  setSender(folder, logIn.user);
  await server.start();

  const welcome = await takeMail(folder, `${site}/confirm#`);
  expect(welcome).toMatch(/Received: from club\.test .*using TLS.*Authenticated sender: games@club\.test/s);
  await server.call("/accounts/confirmation", { token: cat.token, body: { key: keyIn(welcome) } });

  const seats = { "first-nations": cat, american: await server.guest("Bob") };
  const match = await server.startMatch({ scenario: "tippecanoe", seats });
  const notice = await takeMail(folder, "Subject: Your turn at Tippecanoe");
  expect(notice).toContain(`${site}/m/${match}`);
  expect(notice).toContain(`List-Unsubscribe: <${site}/api/v1/unsubscribe/`);

  await server.call("/accounts/recovery", { body: { nameOrMail: "cat@club.test" } });
  const key = keyIn(await takeMail(folder, `${site}/recover#`));
  const { token } = await server.call("/accounts/recovery/use", { body: { key, newPassword: "flint and steel" } });
  expect(await server.call("/me", { token })).toMatchObject({ name: "cat" });

  await signUp("stranger");
  await expect.poll(() => server.output).toContain("User unknown");
  expect(server.output).not.toMatch(/(cat|stranger)@club\.test|dry powder/);
});
