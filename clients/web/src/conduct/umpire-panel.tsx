// All that an umpire can do to a match.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Choices, FormFailure, submitting } from "../app/forms";
import { useTask } from "../app/loading";
import { Button } from "../design/buttons";
import { confirmStep } from "../design/dialog";
import { useKept } from "../design/kept";
import { Notice } from "../design/notices";
import { type MatchInfo, Stage } from "../gen/bivouac/v1/api_pb";
import { PauseCause, Verdict } from "../gen/bivouac/v1/conduct_pb";
import { mySides, sidesOfMatch } from "../lobby/match-info";
import { Players } from "../match/sidebar/players";
import { randomHex } from "../net/random";
import { umpire } from "./api";
import type { ViewerProps } from "./banners";
import { PauseLength, usualSpan } from "./pause";
import { SpanField } from "./span-field";

interface Props extends ViewerProps {
  onDone(): void;
}

interface ActProps {
  info: MatchInfo;
  action: string;
  danger?: boolean;
  /** Gives nothing if the umpire thought better of it. */
  act(note: string): Promise<MatchInfo | undefined>;
  onDone(): void;
  children: ComponentChildren;
}

function ActForm({ info, action, danger, act, onDone, children }: ActProps) {
  const [note, setNote] = useKept(`umpire-note.${info.id}`, "");
  const { busy, failure, run } = useTask();
  const send = async () => {
    if (!(await act(note.trim()))) return;
    setNote(undefined);
    onDone();
  };
  return (
    <form class="stack" onSubmit={submitting(() => run(send))}>
      {children}
      <label class="field">
        <span class="caption">Note for the players, if any</span>
        <input class="input" maxLength={200} value={note} onInput={(event) => setNote(event.currentTarget.value)} />
      </label>
      <FormFailure failure={failure} />
      <Button type="submit" kind={danger ? "danger" : "primary"} disabled={busy}>
        {action}
      </Button>
    </form>
  );
}

function Pausing({ info, onDone }: Props) {
  const [seconds, setSeconds] = useState<number>();
  return info.conduct?.pause ? (
    <ActForm info={info} action="End the pause" act={(note) => umpire.resume(info.id, { note })} onDone={onDone}>
      <p>The game is paused. Ending the pause starts the clocks again at once.</p>
    </ActForm>
  ) : (
    <ActForm
      info={info}
      action="Pause the game"
      act={(note) => umpire.pause(info.id, { seconds, note })}
      onDone={onDone}
    >
      <p>The clocks stop and nobody can give orders. The players cannot end it.</p>
      <PauseLength info={info} seconds={seconds} onChange={setSeconds} />
    </ActForm>
  );
}

function AddingTime({ info, powers, onDone }: Props) {
  const sides = sidesOfMatch(info).filter(({ id }) => !mySides(info).includes(id));
  const choices = [
    ...(powers.impartial ? [{ value: "", label: "Both sides" }] : []),
    ...sides.map(({ id, name }) => ({ value: id, label: name })),
  ];
  // The id stays while the request does, so that a second try after a lost answer adds nothing.
  const [request, setRequest] = useState({
    side: choices[0]?.value ?? "",
    seconds: usualSpan(info),
    requestId: randomHex(),
  });
  const change = (part: Partial<typeof request>) => setRequest({ ...request, ...part, requestId: randomHex() });
  return (
    <ActForm
      info={info}
      action="Add the time"
      act={(note) => umpire.addTime(info.id, { ...request, note })}
      onDone={onDone}
    >
      <Choices legend="For" choices={choices} value={request.side} onChange={(side) => change({ side })} />
      <SpanField label="Time to add" start={usualSpan(info)} onChange={(seconds) => change({ seconds })} />
    </ActForm>
  );
}

function Observers({ info }: { info: MatchInfo }) {
  const { busy, failure, run } = useTask();
  return (
    <>
      {info.conduct?.observers.map(({ number, name }) => (
        <div key={number} class="seat-line">
          <p>
            <bdi class="seat-name">{name}</bdi> sees through the fog.
          </p>
          <Button compact disabled={busy} onClick={() => run(() => umpire.restoreFog(info.id, number))}>
            Restore the fog
          </Button>
        </div>
      ))}
      <FormFailure failure={failure} />
    </>
  );
}

function LiftingFog({ info, powers, onDone }: Props) {
  const [other, setOther] = useState(false);
  const [name, setName] = useState("");
  const named = other || powers.seesTruth;
  const who = [
    { value: false, label: "Me" },
    { value: true, label: "Somebody else" },
  ];
  const lift = (note: string) => umpire.liftFog(info.id, { name: named ? name.trim() : "", note });
  return (
    <>
      <Observers info={info} />
      {powers.impartial && (
        <ActForm info={info} action="Lift the fog" act={lift} onDone={onDone}>
          <p>Whoever sees through the fog sees both sides whole, and can never take a seat in this game.</p>
          {!powers.seesTruth && <Choices legend="For" choices={who} value={other} onChange={setOther} />}
          {named && (
            <label class="field">
              <span class="caption">Their account's name</span>
              <input
                class="input"
                required
                pattern=".*\S.*"
                value={name}
                onInput={(event) => setName(event.currentTarget.value)}
              />
            </label>
          )}
        </ActForm>
      )}
    </>
  );
}

function Adjudicating({ info, onDone }: Props) {
  const rulings = [
    ...sidesOfMatch(info).map(({ id, name }) => ({ label: `${name} win`, verdict: Verdict.WIN, winner: id })),
    { label: "Draw", verdict: Verdict.DRAW, winner: "" },
    { label: "No result", verdict: Verdict.VOID, winner: "" },
  ];
  const [chosen, setChosen] = useState(rulings.length - 1);
  const rule = async (note: string) => {
    const { label, ...ruling } = rulings[chosen] ?? { label: "" };
    const body = "The game ends at once. This cannot be undone.";
    const sure = await confirmStep({ title: `${label}?`, body, action: "End the game", danger: true });
    return sure ? umpire.adjudicate(info.id, { ...ruling, note }) : undefined;
  };
  const choices = rulings.map(({ label }, value) => ({ value, label }));
  return (
    <ActForm info={info} danger action="Adjudicate" act={rule} onDone={onDone}>
      <Choices legend="Result" choices={choices} value={chosen} onChange={setChosen} />
    </ActForm>
  );
}

export function UmpirePanel(props: Props) {
  const { info, powers } = props;
  const playing = info.stage === Stage.PLAYING;
  const tools = [
    {
      label: "Pause",
      Tool: Pausing,
      open: playing && (powers.impartial || info.conduct?.pause?.cause === PauseCause.UMPIRE),
    },
    { label: "Time", Tool: AddingTime, open: playing && info.clock },
    { label: "Seats", Tool: Players, open: powers.impartial },
    { label: "Fog", Tool: LiftingFog, open: powers.impartial || info.conduct?.observers.length },
    { label: "Result", Tool: Adjudicating, open: powers.impartial },
  ].filter(({ open }) => open);
  const [chosen, setChosen] = useState("");
  const tool = tools.find(({ label }) => label === chosen) ?? tools[0];
  const choices = tools.map(({ label }) => ({ value: label, label }));
  return (
    <>
      <p class="soft small">The players are told of everything that you do here.</p>
      {!powers.impartial && (
        <Notice>You play in this game, and nobody rules on their own. For a ruling, ask another umpire.</Notice>
      )}
      {tools.length > 1 && (
        <Choices strip legend="Umpire's tools" choices={choices} value={tool?.label} onChange={setChosen} />
      )}
      {tool && <tool.Tool {...props} />}
    </>
  );
}
