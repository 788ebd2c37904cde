import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { look, takeCommand } from "../browser/support/fixtures.js";
import { binary, freePort } from "../browser/support/server.js";
import { endPhase } from "../browser/support/steps.js";
import { certify, expect, inProject, test } from "./fixtures.js";

const port = await freePort();
const club = `https://127.0.0.1:${port}`;
const site = `${club}/games`;

/** A club's own site, which includes the shipped file with nothing changed but Bivouac's port. */
function writeSettings(folder, server) {
  const shipped = readFileSync(inProject("deploy/nginx.conf"), "utf8");
  writeFileSync(join(folder, "bivouac.conf"), shipped.replace(":8080;", `:${server.port};`));
  const temporary = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid;
    events {}
    http {
      access_log off; ${temporary.join(" ")}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        location / { return 200 "The club's own site"; }
        location ~ \\.(js|css)$ { return 404; }
        include bivouac.conf;
      }
    }`,
  );
}

test.use({ serverFlags: { "public-url": `${site}/`, "trusted-proxy": "127.0.0.1" } });

test("behind nginx, the whole site stays under /games/", async ({ server, person, folder, start }) => {
  const certificate = certify(folder);
  writeSettings(folder, server);
  const nginx = ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  await start(inProject("scripts/counterpart.sh"), nginx, { port });

  const { page, context } = await person(null, { baseURL: club, ignoreHTTPSErrors: true, reducedMotion: "reduce" });
  const answers = [];
  page.on("response", (answer) => answers.push(answer));
  const expectLinksUnderSite = async () => {
    const links = await page.locator("a[href]").evaluateAll((all) => all.map(({ href }) => href));
    expect(links.filter((link) => link.startsWith(club) && !link.startsWith(`${site}/`))).toEqual([]);
  };

  await page.goto("/games?from=a|b");
  await page.getByRole("link", { name: "Help" }).first().click();
  await page.locator("article a[href*='/rules/hex']").first().click();
  await expect(page.locator("#H1")).toBeVisible();
  await expectLinksUnderSite();

  await page.goto("/games/new/tippecanoe");
  await page.getByLabel("Your name").fill("Ann");
  await page.getByRole("button", { name: "Get a link to send" }).click();
  const invite = await page.getByLabel("Invitation for the Americans").inputValue();
  expect(invite).toContain(`${site}/m/`);
  expect(await context.cookies()).toMatchObject([{ path: "/games", secure: true, httpOnly: true }]);
  await start(binary, ["bot", "--invite", invite, "--level", "random"], { env: { SSL_CERT_FILE: certificate } });
  await takeCommand(page);
  await endPhase(page);
  await expectLinksUnderSite();
  await look(page, "under-a-path");

  expect(answers.some((answer) => answer.url().endsWith(".woff2"))).toBe(true);
  const strays = answers.filter((answer) => !answer.url().startsWith(site) || answer.status() >= 400);
  expect(strays.map((answer) => answer.url())).toEqual([]);
  expect(await (await context.request.get("/")).text()).toBe("The club's own site");
});
