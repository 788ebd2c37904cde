// Each function starts a browser that sends all but loopback to `proxyPort`, and gives the same few ways to work it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { Capabilities, Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { freePort } from "../browser/support/server.js";

const size = { width: 1280, height: 800 };

// Puppeteer's own profile has already switched off updates, telemetry, safe browsing and the like.
const quietFirefox = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  // Each of these would start a process that no test uses.
  "browser.newtab.preload": false,
  "dom.ipc.processPrelaunch.enabled": false,
};

/** Over WebDriver BiDi, which Firefox speaks itself. */
export async function firefox(proxyPort) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.BIVOUAC_FIREFOX ?? "/usr/bin/firefox-esr",
    defaultViewport: size,
    timeout: 120_000,
    // Without this a release build ignores the setting of its settings server.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    extraPrefsFirefox: {
      ...quietFirefox,
      "network.proxy.type": 1,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxyPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxyPort,
    },
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    evaluate: (script, ...values) => page.evaluate(script, ...values),
    press: (key) => page.keyboard.press(key),
    async stroke([first, ...rest]) {
      await page.mouse.move(...first);
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...point);
      await page.mouse.up();
    },
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** Over WebDriver, by WebKitGTK's own driver. It needs a display, which xvfb-run gives. */
export async function webkit(proxyPort) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const service = spawn("WebKitWebDriver", [`--port=${port}`], {
    stdio: "ignore",
    // With no graphics card, compositing is most of the work.
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
  });
  await once(service, "spawn");
  const proxy = `127.0.0.1:${proxyPort}`;
  const wishes = new Capabilities({
    proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy, noProxy: ["127.0.0.1"] },
  });
  let driver;
  try {
    await expect.poll(async () => (await fetch(`${url}/status`).catch(() => undefined))?.ok).toBe(true);
    driver = WebDriver.createSession(new Executor(new HttpClient(url)), wishes);
    await driver.manage().window().setRect(size);
  } catch (error) {
    service.kill();
    throw error;
  }
  const to = ([x, y]) => ({ x: Math.round(x), y: Math.round(y), duration: 0 });
  return {
    open: (address) => driver.get(address),
    evaluate: (script, ...values) => driver.executeScript(script, ...values),
    press: (key) =>
      driver
        .actions()
        .sendKeys(Key[key.toUpperCase()] ?? key)
        .perform(),
    stroke([first, ...rest]) {
      const actions = driver.actions({ async: true }).move(to(first)).press();
      for (const point of rest) actions.move(to(point));
      return actions.release().perform();
    },
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    close: () => driver.quit().finally(() => service.kill()),
  };
}
