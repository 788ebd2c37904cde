// The pieces that one press takes in hand: each commander with his units, and the whole army.
import { announce } from "../../design/notices";
import { flipped, middle } from "../geometry";
import { Phase } from "../messages";
import { reachOf, type Token } from "../pieces/tokens";
import { mayPush, type Scene } from "../scene";
import { counted } from "../words";

export interface Body {
  name: string;
  /** Its commander's id. */
  leader?: number;
  pieces: Token[];
}

/** Only those that can still march are counted, and one alone is no body. */
export function bodiesOf({ tokens, phase, scenario }: Scene): Body[] {
  if (phase !== Phase.MOVE) return [];
  const able = tokens.filter((token) => mayPush(token, phase) && reachOf(token) > 0);
  const entryOf = ({ id }: Token) => scenario.units[id - 1];
  const led = scenario.commanders.map(({ id, name }) => ({
    name,
    leader: id,
    pieces: able.filter((token) => token.id === id || entryOf(token)?.commander === id),
  }));
  const unled = able.filter((token) => entryOf(token)?.commander === 0);
  const headings = new Set(unled.flatMap((token) => entryOf(token)?.command || []));
  const listed = [...headings].map((name) => ({
    name,
    pieces: unled.filter((token) => entryOf(token)?.command === name),
  }));
  const commands = [...led, ...listed].filter(({ pieces }) => pieces.length > 1);
  if (able.length < 2 || commands.some(({ pieces }) => pieces.length === able.length)) return commands;
  const general = scenario.commanders.find(({ id, commandsAll }) => commandsAll && able.some((it) => it.id === id));
  return [...commands, { name: "All", leader: general?.id, pieces: able }];
}

export function isInHand({ pieces }: Body, { selection }: Scene): boolean {
  return pieces.length === selection.length && pieces.every((token) => selection.includes(token));
}

export function takeInHand({ name, pieces }: Body, scene: Scene): void {
  scene.select(pieces.map(({ id }) => id));
  scene.viewport.current?.reveal(flipped(middle(pieces.map(({ spot }) => spot))));
  announce(`${name}: ${counted(pieces.length, "piece")} selected.`);
}
