// Export and deletion.
import { useState } from "preact/hooks";
import { FormFailure } from "../app/forms";
import { useTask } from "../app/loading";
import { leaveSession, me } from "../app/session";
import { foretell } from "../consequences/api";
import { ConsequenceList } from "../consequences/confirm";
import { Button } from "../design/buttons";
import { Dialog } from "../design/dialog";
import { useStore } from "../design/store";
import type { Consequences } from "../gen/bivouac/v1/consequences_pb";
import { accountsApi } from "./api";
import { DownloadLink } from "./download-link";
import { Form, PasswordField } from "./fields";

function Deletion({ account, foretold, onClose }: { account: boolean; foretold: Consequences; onClose(): void }) {
  const [password, setPassword] = useState("");
  return (
    <Dialog title={account ? "Delete your account?" : "Delete your data?"} onClose={onClose}>
      <Form
        action="Delete for good"
        kind="danger"
        send={() => leaveSession(() => accountsApi.erase(password))}
        beside={<Button onClick={onClose}>Cancel</Button>}
      >
        <ConsequenceList of={foretold} />
        <p>
          Your {account ? "name, address, ratings" : "name"} and chat are erased. Your opponents keep their replays, in
          which you become “Deleted player”. <b>This cannot be undone.</b>
        </p>
        {account && <PasswordField label="Your password" value={password} onInput={setPassword} />}
      </Form>
    </Dialog>
  );
}

export function OwnData() {
  const { account } = useStore(me);
  const [foretold, setForetold] = useState<Consequences>();
  const { failure, run } = useTask();
  return (
    <>
      <p>Take a copy of all that this server keeps about you, or have it erased.</p>
      <div class="row">
        <DownloadLink route="/me/export" name="bivouac-data.json" run={run}>
          Download my data
        </DownloadLink>
        <Button onClick={() => run(() => foretell.deletion().then(setForetold))}>
          {account ? "Delete my account" : "Delete my data"}
        </Button>
      </div>
      <FormFailure failure={failure} />
      {foretold && <Deletion account={account} foretold={foretold} onClose={() => setForetold(undefined)} />}
    </>
  );
}
