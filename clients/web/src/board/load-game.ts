import type { Game } from "./interface";

/** The bundler makes a lazy chunk of every file that fits this path. */
export async function loadGame(rules: string): Promise<Game> {
  const module: { default: Game } = await import(`../${rules}/game.tsx`);
  return module.default;
}
