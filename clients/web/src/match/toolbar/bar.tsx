// The strip beside the board: the turn, what to do now, and the buttons for it.
import type { ComponentChildren } from "preact";
import type { Status } from "../../board/interface";
import { Button } from "../../design/buttons";
import { useHotkey } from "../../design/hotkeys";
import { ignoreRepeats } from "../../design/repeats";
import { TurnTrack } from "../layout/header";
import type { Playback } from "../state/playback";
import { SpeedChoice } from "./speed";

interface Props {
  status: Status;
  playback: Playback;
  /** The speed and the button that skips stand in place of the orders. */
  playing: boolean;
  prompt: ComponentChildren;
  orders: ComponentChildren;
}

export function Bar({ status, playback, playing, prompt, orders }: Props) {
  const skip = () => {
    // The button that ends the phase is about to stand here.
    ignoreRepeats();
    playback.skip();
  };
  useHotkey("s", "Skip to now", playing ? skip : undefined);
  return (
    <>
      <TurnTrack status={status} />
      {prompt}
      {playing ? (
        <div class="orders">
          <SpeedChoice />
          <Button icon="skip" hotkey="S" onClick={skip}>
            Skip to now
          </Button>
        </div>
      ) : (
        orders
      )}
    </>
  );
}
