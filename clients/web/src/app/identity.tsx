// A guest's name, and the link that brings their games to another device.
import { useEffect, useState } from "preact/hooks";
import { Button } from "../design/buttons";
import { Notice, showNote } from "../design/notices";
import { theme } from "../design/preferences";
import { useStore } from "../design/store";
import { api } from "../net/api";
import { Choices, FormFailure, NameField, submitting } from "./forms";
import { Impasse, Loading, useTask } from "./loading";
import { Page } from "./page";
import { navigate, useTitle } from "./router";
import { goBy, me, publicLink, refreshMe } from "./session";
import { ShareLink } from "./share";

export function ResumeLink() {
  const { hasResumeLink } = useStore(me);
  const [key, setKey] = useState("");
  const { busy, failure, run } = useTask();
  const make = async () => {
    setKey((await api.makeResumeLink()).key);
    await refreshMe();
  };
  const revoke = async () => {
    await api.revokeResumeLink();
    setKey("");
    await refreshMe();
  };
  return (
    <div class="stack">
      <p>
        A private link opens all your games on another device. Keep it to yourself: whoever has it can play as you and
        see what your side sees.
      </p>
      {key && <ShareLink label="Private link" link={publicLink(`/resume#${key}`)} />}
      {hasResumeLink && (
        <p class="soft small">
          {key ? "It is shown only this once." : "You have a link already."} Revoking or replacing it signs out the
          other devices that used it.
        </p>
      )}
      <FormFailure failure={failure} />
      <div class="row">
        <Button disabled={busy} icon="link" onClick={() => run(make)}>
          {hasResumeLink ? "Replace the link" : "Make a private link"}
        </Button>
        {hasResumeLink && (
          <Button disabled={busy} onClick={() => run(revoke)}>
            Revoke the link
          </Button>
        )}
      </div>
    </div>
  );
}

const themes = [
  { value: "system", label: "As this device" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
] as const;

export function MePage() {
  const saved = useStore(me).name;
  const look = useStore(theme);
  const [name, setName] = useState(saved);
  const { busy, failure, run } = useTask();
  useTitle("You");
  const save = async () => {
    await goBy(name.trim());
    showNote("Your name is saved.");
  };
  return (
    <Page narrow>
      <h1 class="ruled">You</h1>
      <form class="card stack" onSubmit={submitting(() => run(save))}>
        <NameField value={name} onInput={setName} />
        <FormFailure failure={failure} />
        <div class="row">
          <Button type="submit" disabled={busy || name.trim() === saved}>
            Save
          </Button>
        </div>
      </form>
      {saved && (
        <section class="card stack">
          <h2>Continue on another device</h2>
          <ResumeLink />
        </section>
      )}
      <div class="card">
        <Choices legend="Appearance" choices={themes} value={look} onChange={(value) => theme.set(value)} />
      </div>
    </Page>
  );
}

export function ResumePage() {
  const [key] = useState(location.hash.slice(1));
  const [present] = useState(me.value.name);
  const { busy, failure, run } = useTask();
  useTitle("Resume your games");
  const resume = async () => {
    await api.resume(key);
    await refreshMe();
    navigate("/", { replace: true });
  };
  useEffect(() => {
    if (!present) run(resume);
  }, []);
  if (failure) {
    return (
      <Page>
        <Impasse title="This link does not work" text={failure} />
      </Page>
    );
  }
  if (!present) return <Loading what="Fetching your games" />;
  return (
    <Page narrow>
      <h1 class="ruled">Resume your games here</h1>
      <Notice tone="warning">
        This browser already plays as <bdi>{present}</bdi>, and the link will take that guest's place. To keep a way
        back to those games, <a href="/me">make a private link for them</a> first.
      </Notice>
      <div class="row">
        <Button kind="primary" disabled={busy} onClick={() => run(resume)}>
          Use this link
        </Button>
        <a class="button" href="/">
          Stay as I am
        </a>
      </div>
    </Page>
  );
}
