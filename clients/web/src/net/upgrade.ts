// A page that was loaded before the server was upgraded asks for scripts that are no longer there.
import { underBase } from "./base-path";

const patience_ms = 5000;
/** Its name holds the hash of the whole client. */
const script = document.querySelector<HTMLScriptElement>("script[type=module]")?.src.split("/").at(-1) ?? "";

async function serverHasAnotherClient(): Promise<boolean> {
  const response = await fetch(underBase("/"), { cache: "no-store", signal: AbortSignal.timeout(patience_ms) });
  const page = await response.text();
  // A proxy's or a hotel's own page is no upgrade.
  return response.ok && page.includes('<div id="app">') && !page.includes(script);
}

/**
 * Loads the page afresh if the server has another client now, and then never resolves. A tab does so only once for
 * each client, so that servers of two versions behind one address cannot keep it reloading.
 */
export async function reloadIfUpgraded(): Promise<void> {
  const mark = `bivouac.outgrown.${script}`;
  try {
    if (!(await serverHasAnotherClient()) || sessionStorage.getItem(mark)) return;
    sessionStorage.setItem(mark, "yes");
  } catch {
    return;
  }
  location.reload();
  await new Promise(() => {});
}
