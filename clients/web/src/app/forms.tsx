import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { Notice } from "../design/notices";
import { useStore } from "../design/store";
import { me } from "./session";
import "./forms.css";

export interface Choice<T> {
  value: T;
  label: ComponentChildren;
  note?: string;
}

interface ChoicesProps<T> {
  legend: string;
  choices: readonly Choice<T>[];
  value: T | undefined;
  /** One strip of buttons, whose legend only a screen reader gets. */
  strip?: boolean;
  onChange(value: T): void;
}

export function Choices<T>({ legend, choices, value, strip, onChange }: ChoicesProps<T>) {
  const name = useId();
  const note = choices.find((choice) => choice.value === value)?.note;
  return (
    <fieldset class={strip ? "choices strip" : "choices"}>
      <legend class={strip ? "visually-hidden" : "caption"}>{legend}</legend>
      <div>
        {choices.map((choice) => (
          <label key={choice.value}>
            <input
              type="radio"
              name={name}
              checked={choice.value === value}
              aria-describedby={note && choice.value === value ? `${name}-note` : undefined}
              onChange={() => onChange(choice.value)}
            />
            {choice.label}
          </label>
        ))}
      </div>
      {note && (
        <p id={`${name}-note`} class="soft small">
          {note}
        </p>
      )}
    </fieldset>
  );
}

/** Asks a guest's name. An account has one already. */
export function NameField({ value, onInput }: { value: string; onInput(name: string): void }) {
  if (useStore(me).account) return null;
  return (
    <label class="field">
      <span class="caption">Your name</span>
      <input
        class="input"
        required
        pattern=".*\S.*"
        autocomplete="nickname"
        placeholder="Any name will do"
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

export function FormFailure({ failure }: { failure: string | undefined }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [failure]);
  if (!failure) return null;
  return (
    <div ref={element} role="alert">
      <Notice tone="refusal">{failure}</Notice>
    </div>
  );
}

export function submitting(action: () => void) {
  return (event: Event) => {
    event.preventDefault();
    action();
  };
}
