import { useEffect } from "preact/hooks";
import { Choices, FormFailure, NameField, submitting } from "../../app/forms";
import { useTask } from "../../app/loading";
import { me, setGuestName } from "../../app/session";
import { Button, IconButton } from "../../design/buttons";
import { useKept } from "../../design/kept";
import { showRefusal } from "../../design/notices";
import { SideMark } from "../../design/sides";
import { useStore } from "../../design/store";
import { type MatchInfo, OpenTo, Stage } from "../../gen/bivouac/v1/api_pb";
import type { Chat_Line } from "../../gen/bivouac/v1/socket_pb";
import { isTeam } from "../../lobby/match-info";
import type { MatchConnection } from "../state/connection";
import { useAutoScroll } from "./log";

function NameFirst({ onNamed }: { onNamed(): void }) {
  const [name, setName] = useKept("chat.name", "");
  const { busy, failure, run } = useTask();
  return (
    <form class="chat-form stack" onSubmit={submitting(() => run(() => setGuestName(name.trim()).then(onNamed)))}>
      <NameField value={name} onInput={setName} />
      <FormFailure failure={failure} />
      <Button type="submit" disabled={busy}>
        Join the chat
      </Button>
    </form>
  );
}

function aside({ umpire, side, sideOnly }: Chat_Line): string {
  if (umpire) return "umpire";
  if (!side) return "watching";
  return sideOnly ? "to the side" : "";
}

function audienceOf({ openTo, club, conduct }: MatchInfo): string {
  if (openTo === OpenTo.ANYONE) return "Anyone who watches the game";
  if (openTo === OpenTo.CLUB) return "Any member of the club";
  if (!club) return "Only the players";
  return conduct?.observers.length
    ? "Only the players, the club's umpires and their guests"
    : "Only the players and the club's umpires";
}

function readersInWords({ side, powers }: MatchConnection, info: MatchInfo, sideOnly: boolean): string {
  if (sideOnly) return "Only your side can read this, and any substitute who joins it.";
  if (side || powers.umpire || info.stage === Stage.ENDED) return `${audienceOf(info)} can read this.`;
  return "Other spectators can read this now, and the players when the game is over.";
}

function placeholder({ side, powers }: MatchConnection, team: boolean, sideOnly: boolean): string {
  if (team) return sideOnly ? "Only your side reads this" : "The enemy reads this too";
  return powers.umpire && !side ? "The players read this too" : "Say something";
}

const recipients = [
  { value: false, label: "To my side" },
  { value: true, label: "To everyone" },
];

export function Chat({ connection, onRead }: { connection: MatchConnection; onRead(lastAt: number): void }) {
  const { chat, info } = useStore(connection.state);
  const { name } = useStore(me);
  const key = `chat.${info.id}.${connection.side}`;
  const [text, setText] = useKept(key, "");
  const [toAll, setToAll] = useKept(`${key}.to-all`, false);
  const team = isTeam(info, connection.side);
  const sideOnly = team && !toAll;
  const element = useAutoScroll<HTMLDivElement>(chat);
  useEffect(() => onRead(Number(chat.at(-1)?.at ?? 0)), [chat]);
  const send = () => {
    if (!text.trim()) return;
    if (connection.say(text.trim(), sideOnly)) setText(undefined);
    else showRefusal({ message: "The connection is lost, so that was not sent." });
  };
  return (
    <div ref={element} class="chat">
      <p class="tab-empty">{chat.length === 0 && "Nothing has been said yet."}</p>
      <ol class="chat-lines">
        {chat.map((line) => {
          const side = connection.viewpoint.sides.find(({ id }) => id === line.side);
          return (
            <li key={line.id} class={`${side?.class ?? ""} ${line.sideOnly ? "side-only" : ""}`}>
              {side && <SideMark side={side} />} <bdi class="chat-name">{line.name}</bdi>
              {aside(line) && <span class="soft small"> ({aside(line)})</span>} <bdi>{line.text}</bdi>
            </li>
          );
        })}
      </ol>
      {name ? (
        <form class="chat-form stack" onSubmit={submitting(send)}>
          {team && <Choices strip legend="Who reads it" choices={recipients} value={toAll} onChange={setToAll} />}
          <p id="chat-readers" class="soft small">
            {readersInWords(connection, info, sideOnly)}
          </p>
          <div class="share">
            <input
              class="input"
              aria-label="Message"
              aria-describedby="chat-readers"
              placeholder={placeholder(connection, team, sideOnly)}
              maxLength={500}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
            <IconButton type="submit" icon="send" label="Send" />
          </div>
        </form>
      ) : (
        <NameFirst onNamed={() => connection.rejoin()} />
      )}
    </div>
  );
}
