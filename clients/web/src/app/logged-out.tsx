import { useEffect, useState } from "preact/hooks";
import { Button } from "../design/buttons";
import { Dialog } from "../design/dialog";
import { useStore } from "../design/store";
import { sessionRefusals } from "../net/api";
import { logInFrom } from "./page";
import { address, here } from "./router";
import { noticeLoggedOut } from "./session";

/** Whatever the tab was doing when the server refused its session, this offers the way back in. */
export function LoggedOutDialog() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  useEffect(() => sessionRefusals.subscribe(async () => (await noticeLoggedOut()) && setOpen(true)), []);
  useEffect(close, [useStore(address).pathname]);
  if (!open) return null;
  return (
    <Dialog title="You have been logged out" onClose={close}>
      <p>Nothing more can be done in your name from this page. Log in, and you will come back to it.</p>
      <div class="row dialog-buttons">
        <Button onClick={close}>Not now</Button>
        <a class="button primary" href={logInFrom(here())} autofocus>
          Log in
        </a>
      </div>
    </Dialog>
  );
}
