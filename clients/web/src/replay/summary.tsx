import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { FormFailure } from "../app/forms";
import { useTask } from "../app/loading";
import { Button } from "../design/buttons";
import { Icon } from "../design/icons";
import { Notice } from "../design/notices";
import type { MatchInfo, Record as MatchRecord } from "../gen/bivouac/v1/api_pb";
import { FixedDiceNotice } from "../lobby/briefing";
import { sidesOfMatch, verdict } from "../lobby/match-info";
import { api } from "../net/api";
import { checkDice } from "./dice-check";

function rolledAgain(count: number): string {
  if (count === 0) return "None was rolled in this game.";
  return `This browser rolled ${count === 1 ? "the only one" : `all ${count}`} again from the secret.`;
}

function DiceVerdict({ record, info }: { record: MatchRecord; info: MatchInfo }) {
  const { count, witnessed, fault } = useMemo(() => checkDice(record), [record]);
  return (
    <section class="stack dice-check" aria-label="Dice">
      <h3 class="caption">Dice</h3>
      {fault ? (
        <Notice tone="refusal">
          <b>The dice do not check.</b> {fault}
        </Notice>
      ) : (
        <p class="small">
          <b class="dice-good">
            <Icon name="check" /> The dice check.
          </b>{" "}
          {rolledAgain(count)} The secret gives the hash{" "}
          {witnessed ? "that you were shown when you sat down" : "in the record"}.
        </p>
      )}
      {info.fixedDice && <FixedDiceNotice />}
      <details class="small">
        <summary>Hash and secret</summary>
        <p>
          Hash <code>{info.diceHash}</code>
        </p>
        <p>
          Secret <code>{record.diceSecret}</code>
        </p>
      </details>
    </section>
  );
}

export function Summary({
  record,
  info,
  children,
}: {
  record: MatchRecord;
  info: MatchInfo;
  children: ComponentChildren;
}) {
  const { busy, failure, run } = useTask();
  const save = () => api.saveRecord(info.id, `${info.scenario?.id}-${info.id}.json`);
  return (
    <div class="stack summary">
      <div>
        <h2>{verdict(info.outcome, sidesOfMatch(info), [])}</h2>
        <p class="small">{info.outcome?.summary}</p>
      </div>
      {children}
      <DiceVerdict record={record} info={info} />
      <FormFailure failure={failure} />
      <Button icon="download" disabled={busy} onClick={() => run(save)}>
        Download the record
      </Button>
    </div>
  );
}
