import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "./buttons";
import { ignoreRepeats } from "./repeats";
import { Store, useStore } from "./store";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    ignoreRepeats();
    // Closing it before it leaves the page gives the focus back.
    return () => {
      dialog?.close();
      ignoreRepeats();
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click on the backdrop does
    <dialog
      ref={element}
      class={`dialog ${wide ? "wide" : ""}`}
      aria-labelledby={heading}
      onCancel={onClose}
      onClick={(event) => event.target === element.current && onClose()}
    >
      <div class="stack">
        <h2 id={heading}>{title}</h2>
        {children}
        <IconButton class="dialog-close" icon="close" label="Close" onClick={onClose} />
      </div>
    </dialog>
  );
}

export interface Confirmation {
  title: string;
  body: ComponentChildren;
  /** The button's words: a verb, such as "Charge". */
  action: string;
  danger?: boolean;
  /** It asks about an order in the position now shown, so it is withdrawn when the turn passes. */
  aboutPosition?: boolean;
}

const asked = new Store<(Confirmation & { answer(yes: boolean): void }) | undefined>(undefined);

/** Asks before a step that cannot be undone. */
export function confirmStep(confirmation: Confirmation): Promise<boolean> {
  dropConfirmation();
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      asked.set(undefined);
      resolve(yes);
    };
    asked.set({ ...confirmation, answer });
  });
}

export function dropConfirmation(): void {
  asked.value?.answer(false);
}

export function dropConfirmationAboutPosition(): void {
  if (asked.value?.aboutPosition) dropConfirmation();
}

export function ConfirmationHost() {
  const question = useStore(asked);
  if (!question) return null;
  return (
    <Dialog title={question.title} onClose={dropConfirmation}>
      <div>{question.body}</div>
      <div class="row dialog-buttons">
        <Button autofocus={question.danger} onClick={dropConfirmation}>
          Cancel
        </Button>
        <Button
          autofocus={!question.danger}
          kind={question.danger ? "danger" : "primary"}
          onClick={() => question.answer(true)}
        >
          {question.action}
        </Button>
      </div>
    </Dialog>
  );
}
