// The server's figures for one attack.
import { Notice } from "../../design/notices";
import { RuleLink } from "../../design/rule-link";
import { type AttackOffer, type Odds, type Reason, StrikeKind, type View } from "../../gen/bivouac/hex/v1/hex_pb";
import { nameOf, type Piece } from "../view";
import { modifierName, percent, signed, tenths } from "../words";

const titles = new Map([
  [StrikeKind.RETURN_FIRE, "Return fire"],
  [StrikeKind.DEFENSIVE_SHOT, "The defender fires first"],
  [StrikeKind.HAND_TO_HAND, "The defender strikes back"],
]);

export function Warnings({ reasons, unlinked }: { reasons: readonly Reason[]; unlinked?: boolean }) {
  return (
    <>
      {reasons.map(({ rule, message }) => (
        <Notice key={message} tone="warning" rule={unlinked ? undefined : rule}>
          {message}
        </Notice>
      ))}
    </>
  );
}

function StrikeOdds({ view, striker, odds }: { view: View; striker: number; odds: Odds }) {
  const title = titles.get(odds.kind);
  const harm = odds.kind === StrikeKind.SNIPE ? "a hit kills" : `${odds.leastDamage}–${odds.mostDamage} damage`;
  return (
    <div class={`hex-strike ${title ? "reply" : ""}`}>
      <b class="chance">{odds.needed ? percent(odds.hitChance) : "Sure"}</b>
      <div>
        <p>
          <b>{title ?? "To hit"}</b>{" "}
          <span class="soft">
            {odds.needed ? `roll ${odds.needed}${odds.needed < 20 ? "+" : ""}` : "no roll"} · {harm}
          </span>
        </p>
        <ul class="hex-modifiers">
          {odds.modifiers.map((modifier) => (
            <li key={`${modifier.kind} ${modifier.source}`}>
              <b>{signed(modifier.value)}</b> {modifierName(modifier, striker, view)}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

interface Props {
  view: View;
  piece: Piece;
  attack: AttackOffer;
  /** For a tooltip that cannot be clicked or focused. */
  unlinked?: boolean;
}

export function AttackOdds({ view, piece, attack, unlinked }: Props) {
  const { strike, reply, handToHand, noReply, target } = attack;
  const outcomes = [
    [nameOf(view, target), attack.expectedLoss, attack.breakChance],
    [piece.unit.name, attack.ownExpectedLoss, attack.ownBreakChance],
  ] as const;
  return (
    <div class="hex-odds">
      {strike && <StrikeOdds view={view} striker={piece.id} odds={strike} />}
      {reply && <StrikeOdds view={view} striker={target} odds={reply} />}
      {handToHand && <StrikeOdds view={view} striker={target} odds={handToHand} />}
      {noReply && (
        <p class="small soft">
          {noReply.message} {!unlinked && <RuleLink rule={noReply.rule} />}
        </p>
      )}
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">Expected loss</th>
            <th scope="col">Breaks</th>
          </tr>
        </thead>
        <tbody>
          {outcomes.map(([name, loss, breaks], index) => (
            <tr key={index}>
              <th scope="row">{name}</th>
              <td>{tenths(loss)}</td>
              <td>{percent(breaks)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {attack.mayEvade && (
        <p class="small soft">The target is mounted and may ride away. {!unlinked && <RuleLink rule="H17" />}</p>
      )}
      {unlinked && <Warnings reasons={attack.warnings} unlinked />}
    </div>
  );
}
