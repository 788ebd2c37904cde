// How many play on a side, and which commanders each of them has.
import { Choices } from "../app/forms";
import { Notice } from "../design/notices";
import { type Side, SideMark } from "../design/sides";
import type { CommandInfo } from "../gen/bivouac/v1/scenario_pb";
import { counted } from "./match-info";

const most_players = 8;

export interface Deal {
  players: number;
  /** For each of the side's commands, its seat. Seat 0 is the captain's. */
  seats: readonly number[];
}

/** The largest command goes first, each to the seat that has least. A general stays with the captain if he can. */
export function evenDeal(commands: readonly CommandInfo[], wanted: number): Deal {
  const players = Math.max(1, Math.min(wanted, commands.length));
  const pieces = Array<number>(players).fill(0);
  const seats = commands.map(() => 0);
  const inTurn = [...commands.entries()].sort(
    ([, a], [, b]) => Number(a.general) - Number(b.general) || b.units.length - a.units.length,
  );
  for (const [index, { general, units }] of inTurn) {
    const least = Math.min(...pieces);
    const seat = general && least > 0 ? 0 : pieces.indexOf(least);
    seats[index] = seat;
    pieces[seat] = (pieces[seat] ?? 0) + units.length;
  }
  return { players, seats };
}

export function seatsDealt(commands: readonly CommandInfo[], { players, seats }: Deal): { commanders: string[] }[] {
  return Array.from({ length: players }, (_, seat) => ({
    commanders: commands.filter((_, index) => seats[index] === seat).map(({ commander }) => commander),
  }));
}

const seatName = (seat: number) => (seat === 0 ? "Captain" : `Seat ${seat + 1}`);

interface Props {
  side: Side;
  commands: readonly CommandInfo[];
  deal: Deal;
  onChange(deal: Deal): void;
}

function Commanders({ commands, deal, onChange }: Omit<Props, "side">) {
  const dealt = seatsDealt(commands, deal);
  const bare = dealt.findIndex(({ commanders }, seat) => seat > 0 && commanders.length === 0);
  return (
    <>
      {commands.map(({ commander, troops, general }, index) => (
        <label key={commander} class="option">
          <span>
            {commander}
            <span class="soft small" title={troops.join(", ")}>
              {[general && "General", troops.length > 0 && counted(troops.length, "unit")].filter(Boolean).join(", ")}
            </span>
          </span>
          <select
            class="input"
            value={deal.seats[index]}
            onChange={({ currentTarget }) =>
              onChange({ ...deal, seats: deal.seats.with(index, currentTarget.selectedIndex) })
            }
          >
            {dealt.map((_, seat) => (
              <option key={seat} value={seat}>
                {seatName(seat)}
              </option>
            ))}
          </select>
        </label>
      ))}
      {bare > 0 && <Notice tone="warning">{seatName(bare)} needs a commander.</Notice>}
    </>
  );
}

export function TeamChoice({ side, ...props }: Props) {
  const { commands, deal, onChange } = props;
  const most = Math.max(1, Math.min(most_players, commands.length));
  const counts = Array.from({ length: most }, (_, index) => ({ value: index + 1, label: String(index + 1) }));
  return (
    <fieldset class={`deal ${side.class}`} aria-label={side.name}>
      <legend>
        <SideMark side={side} /> {side.name}: {counted(deal.players, "player")}
      </legend>
      <Choices
        strip
        legend="Players"
        choices={counts}
        value={deal.players}
        onChange={(players) => onChange(evenDeal(commands, players))}
      />
      {deal.players > 1 && <Commanders {...props} />}
    </fieldset>
  );
}
