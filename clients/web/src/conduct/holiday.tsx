// Holidays, from one game or from all.
import { useState } from "preact/hooks";
import { FormFailure, submitting } from "../app/forms";
import { Pending, useLoaded, useTask } from "../app/loading";
import { Page } from "../app/page";
import { useTitle } from "../app/router";
import { Button } from "../design/buttons";
import { Dialog } from "../design/dialog";
import type { MatchInfo } from "../gen/bivouac/v1/api_pb";
import type { Conduct_Holiday, HolidayReport, HolidayReport_Match } from "../gen/bivouac/v1/conduct_pb";
import { dateInWords, day, duration, hour } from "../lobby/clocks";
import { listed } from "../lobby/match-info";
import { conduct, holidays } from "./api";
import { SpanField } from "./span-field";

function allowanceInWords({ allowanceSeconds, until }: Conduct_Holiday): string {
  const left = allowanceSeconds > 0 ? `${duration(allowanceSeconds * 1000)} of holiday left.` : "No holiday is left.";
  return until ? `On holiday until ${dateInWords(until)}. ${left}` : left;
}

function HolidayForm({ take, end }: { take(seconds: number): Promise<unknown>; end?(): Promise<unknown> }) {
  const [seconds, setSeconds] = useState(3 * day);
  const { busy, failure, run } = useTask();
  return (
    <form class="stack" onSubmit={submitting(() => run(() => take(seconds)))}>
      <p>
        A holiday stops your side's clock from now, and needs nobody's agreement. You can still give orders. If you come
        back early, you keep the time that you did not use.
      </p>
      <SpanField label="Length" start={3 * day} finest={hour} onChange={setSeconds} />
      <FormFailure failure={failure} />
      <div class="row">
        <Button type="submit" kind="primary" disabled={busy}>
          Take the holiday
        </Button>
        {end && (
          <Button disabled={busy} onClick={() => run(end)}>
            I am back
          </Button>
        )}
      </div>
    </form>
  );
}

export function HolidayDialog({
  info,
  holiday,
  onClose,
}: {
  info: MatchInfo;
  holiday: Conduct_Holiday;
  onClose(): void;
}) {
  return (
    <Dialog title="Take a holiday" onClose={onClose}>
      <p>
        <b>{allowanceInWords(holiday)}</b>
      </p>
      <HolidayForm take={(seconds) => conduct.takeHoliday(info.id, { seconds }).then(onClose)} />
      <p class="small">
        <a href="/holiday">Take one from all your games</a>
      </p>
    </Dialog>
  );
}

function HolidayGame({ match, standing }: { match: HolidayReport_Match; standing: string }) {
  const { id, title, opponents, createdAt, refusal, ownClockRuns, otherClockRuns } = match;
  return (
    <li>
      <a href={`/m/${id}`}>
        {title}
        {opponents.length > 0 && (
          <>
            {" "}
            against <bdi>{listed(opponents)}</bdi>
          </>
        )}
      </a>{" "}
      <span class="soft small">made {dateInWords(createdAt)}</span>
      <p>
        <span class="soft">{standing}</span> {refusal && <b>{refusal} </b>}
        {ownClockRuns && <b>Your clock is running. </b>}
        {otherClockRuns && <span class="soft">Their clock is running.</span>}
      </p>
    </li>
  );
}

function HolidayGames({ report: { matches, waiting, withoutHolidays, until } }: { report: HolidayReport }) {
  const rows = (games: readonly HolidayReport_Match[], standing: (match: HolidayReport_Match) => string) =>
    games.map((match) => <HolidayGame key={match.id} match={match} standing={standing(match)} />);
  const notStarted = until
    ? `Not started. If it starts before ${dateInWords(until)}, it joins your holiday.`
    : "Not started.";
  return (
    <ul class="card stack holidays" aria-label="Your games" aria-live="polite">
      {rows(withoutHolidays, () => "This game has no holidays, so your clock runs on your turns.")}
      {rows(matches, ({ holiday }) => (holiday ? allowanceInWords(holiday) : ""))}
      {rows(waiting, () => notStarted)}
    </ul>
  );
}

export function HolidayPage() {
  const loaded = useLoaded(holidays.show, []);
  const [changed, setChanged] = useState<HolidayReport>();
  const report = changed ?? loaded.value;
  useTitle("Holiday");
  if (!report) {
    return (
      <Page>
        <Pending of={loaded} />
      </Page>
    );
  }
  const away = report.until > 0 || report.matches.some(({ holiday }) => holiday?.until);
  const covered = report.matches.length + report.waiting.length;
  return (
    <Page narrow>
      <h1 class="ruled">A holiday from all your games</h1>
      {covered > 0 || away ? (
        <div class="card">
          <HolidayForm
            take={(seconds) => holidays.take(seconds).then(setChanged)}
            end={away ? () => holidays.end().then(setChanged) : undefined}
          />
        </div>
      ) : (
        <p class="empty">Holidays are for games with a correspondence clock, and you have none.</p>
      )}
      {covered + report.withoutHolidays.length > 0 && <HolidayGames report={report} />}
    </Page>
  );
}
