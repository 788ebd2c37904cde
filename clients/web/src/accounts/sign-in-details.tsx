// Changing the password and the mail address.

import { useState } from "preact/hooks";
import { Pending, useLoaded } from "../app/loading";
import { me } from "../app/session";
import { foretell } from "../consequences/api";
import { confirmForetold } from "../consequences/confirm";
import { useKept } from "../design/kept";
import { Notice, showNote } from "../design/notices";
import { accountsApi } from "./api";
import { asMail, Field, Form, PasswordField } from "./fields";

export function PasswordChange({ onChange }: { onChange(): void }) {
  const [password, setPassword] = useState("");
  const [fresh, setFresh] = useState("");
  const send = async () => {
    if (!(await confirmForetold("Change your password?", "Change it", foretell.passwordChange()))) return;
    await accountsApi.changePassword(password, fresh);
    showNote("Your password is changed.");
    onChange();
  };
  return (
    <details>
      <summary>Change your password</summary>
      <Form action="Change password" send={send}>
        <input hidden readOnly autocomplete="username" value={me.value.name} />
        <PasswordField label="Present password" value={password} onInput={setPassword} />
        <PasswordField fresh label="New password" value={fresh} onInput={setFresh} />
      </Form>
    </details>
  );
}

function MailChange({ known, onChange }: { known: boolean; onChange(): void }) {
  const [mail, setMail] = useKept("me.mail", "");
  const [wasTyped] = useState(mail !== "");
  const [password, setPassword] = useState("");
  const send = async () => {
    await accountsApi.changeMail(password, mail);
    showNote(mail ? `A link to confirm the address is on its way to ${mail}.` : "Your address is removed.");
    setMail(undefined);
    onChange();
  };
  return (
    <details open={wasTyped || undefined}>
      <summary>{known ? "Change or remove your address" : "Add a mail address"}</summary>
      <Form action={known && !mail ? "Remove the address" : "Send the link"} send={send}>
        <Field
          label="Mail address"
          optional={known}
          value={mail}
          onInput={setMail}
          native={asMail}
          hint={known && "Leave it empty to remove your address."}
        />
        <PasswordField label="Your password" value={password} onInput={setPassword} />
      </Form>
    </details>
  );
}

export function Mail() {
  const loaded = useLoaded(() => Promise.all([accountsApi.account(), accountsApi.policy()]), []);
  if (!loaded.value) return loaded.error ? <Pending of={loaded} /> : null;
  const [{ mail, pendingMail }, policy] = loaded.value;
  const known = Boolean(mail || pendingMail);
  return (
    <>
      {!policy.mail && <p>This server sends no mail. If you lose your password, its host can give you a link.</p>}
      {policy.mail && !known && <p>With a mail address you can recover a lost password, and get notices.</p>}
      {mail && (
        <p>
          Your mail goes to <b>{mail}</b>.
        </p>
      )}
      {pendingMail && (
        <Notice tone="warning">
          <b>{pendingMail}</b> is not confirmed yet. Open the link that was sent to it, or enter it again for a new one.
        </Notice>
      )}
      {(policy.mail || known) && <MailChange known={known} onChange={loaded.retry} />}
    </>
  );
}
