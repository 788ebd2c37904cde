/** 128 random bits in hex. Unlike randomUUID, this also works on a plain-HTTP page. */
export function randomHex(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
