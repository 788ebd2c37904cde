import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { me } from "../app/session";
import { useStore } from "../design/store";
import { AuthForms, type AuthMode } from "./auth-forms";

interface Props {
  /** Completes "You need an account …", as in "to join this club". */
  why: string;
  clubInvite?: string;
  children: ComponentChildren;
}

/** Shows its children to an account. Anybody else is asked to log in or sign up, on the spot, and then sees them. */
export function NeedsAccount({ why, clubInvite, children }: Props) {
  const [mode, setMode] = useState<AuthMode>("signup");
  if (useStore(me).account) return <>{children}</>;
  return (
    <div class="stack">
      <p>You need an account {why}.</p>
      <AuthForms mode={mode} onMode={setMode} clubInvite={clubInvite} />
    </div>
  );
}
