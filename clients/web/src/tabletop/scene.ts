import { createContext, type RefObject } from "preact";
import { useContext } from "preact/hooks";
import type { GameApi, TableProps, Transition } from "../board/interface";
import type { ViewportHandle } from "../board/viewport";
import { type Offers, Phase, type Scenario, type Tabletop, type Terrain, type View } from "./messages";
import type { Sides, Token } from "./pieces/tokens";

export type Tool = "hand" | "ruler" | "group";

/** What the board and the panels share, and what does not change during a drag. */
export interface Scene {
  view: View;
  scenario: Scenario;
  sides: Sides;
  transition?: Transition<Tabletop>;
  gameApi?: GameApi<Tabletop>;
  askSight: TableProps<Tabletop>["askSight"];
  /** No order can be given until the connection is back. */
  offline: boolean;
  /** The phase in which the viewer may give orders now; otherwise unspecified. */
  phase: Phase;
  /** The viewer has team-mates. */
  inTeam: boolean;
  tokens: readonly Token[];
  selection: readonly Token[];
  /** The selection, when it is one piece. */
  chosen?: Token;
  offers?: Offers;
  select(ids: readonly number[]): void;
  /** The terrain being looked at, while nothing is selected. */
  ground?: Terrain;
  setGround(ground?: Terrain): void;
  tool: Tool;
  setTool(tool: Tool): void;
  viewport: RefObject<ViewportHandle>;
  /** Takes the focus when keys are drawing an order, so that Enter confirms it. */
  panel: RefObject<HTMLDivElement>;
}

export const SceneContext = createContext<Scene | undefined>(undefined);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("useScene needs a Table around it");
  return scene;
}

export function mayPush(token: Token, phase: Phase): boolean {
  return token.own && (phase === Phase.SET_UP || (phase === Phase.MOVE && token.canAct));
}
