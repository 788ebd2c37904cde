import { site } from "../app/session";
import { Button } from "../design/buttons";
import { capitalised } from "./match-info";

/** A button for each level of bot. */
export function BotButtons({ disabled, onPick }: { disabled?: boolean; onPick(level: string): void }) {
  return (
    <>
      {site.value.botLevels.map((level) => (
        <Button key={level} compact disabled={disabled} onClick={() => onPick(level)}>
          {capitalised(level)} bot
        </Button>
      ))}
    </>
  );
}
