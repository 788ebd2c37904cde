import { Illustration } from "../../app/illustration";

/** It stands in for the board, since the first update has the scenario's own set-up and not the players'. */
export function BroadcastToCome({ turn }: { turn: number }) {
  return (
    <div class="state">
      <Illustration />
      <h2>The broadcast has not begun</h2>
      <p class="soft">It starts by itself when the players begin turn {turn}.</p>
    </div>
  );
}
