import { useState } from "preact/hooks";
import { FormFailure } from "../app/forms";
import { Pending, useLoaded, useTask } from "../app/loading";
import { Page } from "../app/page";
import { useTitle } from "../app/router";
import { Button } from "../design/buttons";
import { notices } from "./api";

/** It waits for a click, since mail filters open the links in a mail. */
export function UnsubscribePage() {
  const key = location.hash.slice(1) || "-";
  const subscription = useLoaded(() => notices.subscription(key), [key]);
  const [done, setDone] = useState(false);
  const { busy, failure, run } = useTask();
  useTitle("Stop these mails");
  const stop = async () => {
    await notices.unsubscribe(key);
    setDone(true);
  };
  if (!subscription.value) {
    return (
      <Page>
        <Pending of={subscription} />
      </Page>
    );
  }
  const { clubName } = subscription.value;
  const warning = clubName
    ? `This stops the mails from ${clubName}. Notices of your own games are not affected.`
    : "This stops all notices by mail, so none will tell you of your turn. Your games go on, and so do their clocks.";
  return (
    <Page narrow>
      <h1 class="ruled">Stop these mails</h1>
      <div class="card stack">
        <p role="status">{done ? "Done: no more of these will be sent." : warning}</p>
        <FormFailure failure={failure} />
        <div class="row">
          {!done && (
            <Button kind="primary" disabled={busy} onClick={() => run(stop)}>
              Unsubscribe
            </Button>
          )}
          <a class="button" href="/me">
            Your settings
          </a>
        </div>
      </div>
    </Page>
  );
}
