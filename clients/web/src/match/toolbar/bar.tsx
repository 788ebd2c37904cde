// The strip beside the board: the turn, what to do now, and the buttons for it.
import type { ComponentChildren } from "preact";
import type { Status } from "../../board/interface";
import { Button } from "../../design/buttons";
import { ignoreRepeats } from "../../design/repeats";
import { TurnTrack } from "../layout/header";
import type { Playback } from "../state/playback";

interface Props {
  status: Status;
  playback: Playback;
  prompt: ComponentChildren;
  orders: ComponentChildren;
}

export function Bar({ status, playback, prompt, orders }: Props) {
  const skip = () => {
    // The button that ends the phase is about to stand here.
    ignoreRepeats();
    playback.skip();
  };
  return (
    <>
      <TurnTrack status={status} />
      {prompt}
      {playback.behind ? (
        <div class="orders">
          <Button icon="skip" onClick={skip}>
            Skip to now
          </Button>
        </div>
      ) : (
        orders
      )}
    </>
  );
}
