import { useState } from "preact/hooks";
import { Choices } from "../app/forms";
import { byCorrespondence, type Clock, clockInWords, day, holidaysOf, minute } from "./clocks";

interface Pace {
  label: string;
  unit: number;
  unitName: string;
  /** The most that a bank or an increment may be, in units. */
  most: number;
  /** Banks and increments, in units. */
  offered: readonly (readonly [number, number])[];
}

const live: Pace = {
  label: "Live",
  unit: minute,
  unitName: "minutes",
  most: 600,
  offered: [
    [15, 2],
    [45, 5],
    [90, 10],
  ],
};
const correspondence: Pace = {
  label: "Correspondence",
  unit: day,
  unitName: "days",
  most: 60,
  offered: [
    [3, 1],
    [7, 2],
    [14, 3],
  ],
};

function clocksOf({ offered, unit }: Pace): Clock[] {
  return offered.map(([bank, increment]) => ({ bankSeconds: bank * unit, incrementSeconds: increment * unit }));
}

function isOffered(clock: Clock): boolean {
  const same = ({ bankSeconds, incrementSeconds }: Clock) =>
    bankSeconds === clock.bankSeconds && incrementSeconds === clock.incrementSeconds;
  return clock.holidaySeconds === undefined && [live, correspondence].flatMap(clocksOf).some(same);
}

export function ClockChoice({ clock, onChange }: { clock?: Clock; onChange(clock: Clock | undefined): void }) {
  const [custom, setCustom] = useState(clock !== undefined && !isOffered(clock));
  const pace = clock && (byCorrespondence(clock) ? correspondence : live);
  const paces = [
    { value: undefined, label: "No clock" },
    ...[live, correspondence].map((value) => ({ value, label: value.label })),
  ];
  const choosePace = (chosen: Pace | undefined) => {
    setCustom(false);
    onChange(chosen && clocksOf(chosen)[0]);
  };
  const choice = <Choices legend="Clock" choices={paces} value={pace} onChange={choosePace} />;
  if (!clock || !pace) return <>{choice}</>;

  const clocks = clocksOf(pace);
  const banks = [
    ...pace.offered.map(([bank], value) => ({ value, label: `${bank} ${pace.unitName.replace("minutes", "min")}` })),
    { value: -1, label: "Other" },
  ];
  const chooseBank = (index: number) => {
    setCustom(index < 0);
    onChange(clocks[index] ?? clock);
  };
  const field = (key: keyof Clock, label: string, least: number) => (
    <label class="option">
      {label}, in {pace.unitName}
      <input
        class="input"
        type="number"
        required
        min={least}
        max={pace.most}
        defaultValue={(clock[key] ?? holidaysOf(clock)) / pace.unit}
        onInput={({ currentTarget: { validity, valueAsNumber } }) =>
          validity.valid && onChange({ ...clock, [key]: valueAsNumber * pace.unit })
        }
      />
    </label>
  );
  const chosen = custom ? -1 : clocks.findIndex(({ bankSeconds }) => bankSeconds === clock.bankSeconds);
  return (
    <>
      {choice}
      <div class="strip">
        <Choices strip legend="Time for each side" choices={banks} value={chosen} onChange={chooseBank} />
        {custom && field("bankSeconds", "Time for each side", 1)}
        {custom && field("incrementSeconds", "More after each turn", 0)}
        {custom && pace === correspondence && field("holidaySeconds", "Holidays", 0)}
        <p class="soft small clock-note">{clockInWords(clock)}</p>
      </div>
    </>
  );
}
