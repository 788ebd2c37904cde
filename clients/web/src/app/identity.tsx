// The link that brings a guest's games to another device.
import { useEffect, useState } from "preact/hooks";
import { Button } from "../design/buttons";
import { Notice } from "../design/notices";
import { useStore } from "../design/store";
import { api } from "../net/api";
import { FormFailure } from "./forms";
import { ErrorState, Loading, useTask } from "./loading";
import { Page } from "./page";
import { navigate, useTitle } from "./router";
import { me, publicLink, refreshMe } from "./session";
import { ShareLink } from "./share";

export function ResumeLink() {
  const { hasResumeLink, account } = useStore(me);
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
  if (account) return <p>Log in on the other device, and all your games are there.</p>;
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

export function ResumePage() {
  const [key] = useState(location.hash.slice(1));
  const [{ name: present, account }] = useState(me.value);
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
        <ErrorState title="This link does not work" text={failure} />
      </Page>
    );
  }
  if (!present) return <Loading what="Fetching your games" />;
  return (
    <Page narrow>
      <h1 class="ruled">Resume your games here</h1>
      {account ? (
        <Notice tone="warning">
          You are logged in as <bdi>{present}</bdi>. With this link you will play as a guest instead. Log in again
          afterwards, and you can bring that guest's games into your account.
        </Notice>
      ) : (
        <Notice tone="warning">
          This browser already plays as <bdi>{present}</bdi>, and the link will take that guest's place. To keep a way
          back to those games, <a href="/me">make a private link for them</a> first.
        </Notice>
      )}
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
