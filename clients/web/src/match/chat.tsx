import { useEffect, useState } from "preact/hooks";
import { FormFailure, NameField, submitting } from "../app/forms";
import { useTask } from "../app/loading";
import { goBy, me } from "../app/session";
import { Button, IconButton } from "../design/buttons";
import { showRefusal } from "../design/notices";
import { SideMark } from "../design/sides";
import { useStore } from "../design/store";
import { Stage } from "../gen/bivouac/v1/api_pb";
import type { MatchLink } from "./link";
import { useFollowing } from "./log";

function NameFirst({ onNamed }: { onNamed(): void }) {
  const [name, setName] = useState("");
  const { busy, failure, run } = useTask();
  return (
    <form class="chat-form stack" onSubmit={submitting(() => run(() => goBy(name.trim()).then(onNamed)))}>
      <NameField value={name} onInput={setName} />
      <FormFailure failure={failure} />
      <Button type="submit" disabled={busy}>
        Join the chat
      </Button>
    </form>
  );
}

export function Chat({ link, onRead }: { link: MatchLink; onRead(lastId: number): void }) {
  const { chat, info } = useStore(link.state);
  const { name } = useStore(me);
  const [text, setText] = useState("");
  const element = useFollowing<HTMLDivElement>(chat);
  useEffect(() => onRead(chat.at(-1)?.id ?? 0), [chat]);
  const send = () => {
    if (!text.trim()) return;
    if (link.say(text.trim())) setText("");
    else showRefusal({ message: "The connection is lost, so that was not sent." });
  };
  const apart = !link.side && info.stage !== Stage.ENDED;
  return (
    <div ref={element} class="chat">
      <p class="tab-empty">
        {apart
          ? "Spectators talk among themselves: the players can read it only when the game is over."
          : chat.length === 0 && "Nothing has been said yet."}
      </p>
      <ol class="chat-lines">
        {chat.map((line) => {
          const side = link.audience.sides.find(({ id }) => id === line.side);
          return (
            <li key={line.id} class={side?.class}>
              {side && <SideMark side={side} />} <bdi class="chat-name">{line.name}</bdi>
              {!side && <span class="soft small"> (watching)</span>} <bdi>{line.text}</bdi>
            </li>
          );
        })}
      </ol>
      {name ? (
        <form class="chat-form share" onSubmit={submitting(send)}>
          <input
            class="input"
            aria-label="Message"
            placeholder="Say something"
            maxLength={500}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <IconButton type="submit" icon="send" label="Send" />
        </form>
      ) : (
        <NameFirst onNamed={() => link.rejoin()} />
      )}
    </div>
  );
}
