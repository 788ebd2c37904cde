// Being connected is not being there: the server holds a player's notices back only while it gets signs of them.
const sign_ms = 60_000;
const inputs = ["pointerdown", "pointermove", "keydown", "wheel"];

/** Calls `sign` as the person uses the page, at most once a minute, until `signal` aborts. */
export function watchAttention(sign: () => void, signal: AbortSignal): void {
  let signedAt = Number.NEGATIVE_INFINITY;
  const note = () => {
    if (document.hidden || Math.abs(Date.now() - signedAt) < sign_ms) return;
    signedAt = Date.now();
    sign();
  };
  for (const input of inputs) window.addEventListener(input, note, { signal, capture: true, passive: true });
  document.addEventListener("visibilitychange", note, { signal });
}
