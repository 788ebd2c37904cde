import { useState } from "preact/hooks";
import { lazyPage } from "../app/routing";
import { Button } from "../design/buttons";
import { Dialog } from "../design/dialog";
import { Stage } from "../gen/bivouac/v1/api_pb";
import type { ViewerProps } from "./banners";

const UmpirePanel = lazyPage(async () => (await import("./umpire-panel")).UmpirePanel);

/** Shown only to an umpire, and until the match has ended. */
export function UmpireButton(who: ViewerProps) {
  const [open, setOpen] = useState(false);
  if (!who.powers.umpire || who.info.stage === Stage.ENDED) return null;
  return (
    <>
      <Button compact icon="scales" class="umpire-button" title="Umpire" onClick={() => setOpen(true)}>
        <span>Umpire</span>
      </Button>
      {open && (
        <Dialog title="Umpire" onClose={() => setOpen(false)}>
          <UmpirePanel {...who} onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}
