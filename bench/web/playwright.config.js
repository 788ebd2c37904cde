import tests from "../../tests/browser/playwright.config.js";

export default { ...tests, testMatch: "**/*.bench.js" };
