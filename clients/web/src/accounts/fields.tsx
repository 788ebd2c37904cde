// The parts that the account forms share.
import type { ComponentChildren, ComponentProps } from "preact";
import { useId, useState } from "preact/hooks";
import { FormFailure, submitting } from "../app/forms";
import { useLoaded, useTask } from "../app/loading";
import { me } from "../app/session";
import { Button } from "../design/buttons";
import { Notice } from "../design/notices";
import { useStore } from "../design/store";
import { api } from "../net/api";
import "./accounts.css";

interface FieldProps {
  label: string;
  value: string;
  onInput(value: string): void;
  hint?: ComponentChildren;
  optional?: boolean;
  native?: ComponentProps<"input">;
  /** Beside the box. */
  children?: ComponentChildren;
}

export function Field({ label, value, onInput, hint, optional, native, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label class="caption" for={id}>
        {label}
      </label>
      <div class="share">
        <input
          {...native}
          id={id}
          class="input"
          required={!optional}
          aria-describedby={hint ? `${id}-hint` : undefined}
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
        {children}
      </div>
      {hint && (
        <p id={`${id}-hint`} class="soft small">
          {hint}
        </p>
      )}
    </div>
  );
}

export const verbatim = { autocapitalize: "none", spellcheck: false } as const;
export const asUsername = { ...verbatim, autocomplete: "username" } as const;
export const asMail = { type: "email", autocomplete: "email" } as const;

export function PasswordField({ fresh, ...field }: FieldProps & { fresh?: boolean }) {
  const [shown, setShown] = useState(false);
  const native = {
    ...verbatim,
    type: shown ? "text" : "password",
    autocomplete: fresh ? "new-password" : "current-password",
  };
  return (
    <Field hint={fresh && "At least 8 characters. A few unrelated words make a good one."} {...field} native={native}>
      <Button aria-label={shown ? "Hide what is typed" : "Show what is typed"} onClick={() => setShown(!shown)}>
        {shown ? "Hide" : "Show"}
      </Button>
    </Field>
  );
}

interface FormProps {
  /** The button's words. */
  action: string;
  kind?: "primary" | "danger";
  send(): Promise<unknown>;
  beside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ action, kind, send, beside, children }: FormProps) {
  const { busy, failure, run } = useTask();
  return (
    <form class="stack" onSubmit={submitting(() => run(send))}>
      {children}
      <FormFailure failure={failure} />
      <div class="row form-end">
        <Button type="submit" kind={kind} aria-busy={busy}>
          {action}
        </Button>
        {beside}
      </div>
    </form>
  );
}

/** For a guest who is about to become somebody else: what is to happen to their games. */
export function GuestGames({ leave, onChange }: { leave: boolean; onChange(leave: boolean): void }) {
  const { name, account } = useStore(me);
  const guest = Boolean(name) && !account;
  const games = useLoaded(async () => guest && (await api.myMatches("")).matches.length > 0, [guest]);
  if (!games.value) return null;
  return (
    <>
      <label class="tick">
        <input type="checkbox" checked={!leave} onChange={(event) => onChange(!event.currentTarget.checked)} />
        <span>
          Bring along the games played here as <bdi>{name}</bdi>
        </span>
      </label>
      {!leave && (
        <p class="soft small">
          In a team game where your account plays for the other side, the guest's seat is given up.
        </p>
      )}
      {leave && (
        <Notice tone="warning">
          This browser will forget that guest. To keep a way back to their games, <a href="/me">make a private link</a>{" "}
          first.
        </Notice>
      )}
    </>
  );
}
