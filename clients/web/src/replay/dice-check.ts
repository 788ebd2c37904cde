// Rolls a finished match's dice again from its secret, and holds them against the record.
import { chacha20 } from "@noble/ciphers/chacha";
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils";
import type { Record as MatchRecord } from "../gen/bivouac/v1/api_pb";
import { diceCommitmentOf } from "../lobby/seating";

function lengthPrefixed(nonce: string): Uint8Array {
  const bytes = utf8ToBytes(nonce);
  const length = new Uint8Array(4);
  new DataView(length.buffer).setUint32(0, bytes.length);
  return concatBytes(length, bytes);
}

const block_bytes = 64;

function diceFrom(secret: Uint8Array, nonces: readonly string[]): (sides: number) => number {
  const key = hmac(sha256, secret, concatBytes(...nonces.map(lengthPrefixed)));
  let block: Uint8Array = new Uint8Array(0);
  let taken = 0;
  const nextByte = () => {
    if (taken % block_bytes === 0)
      block = chacha20(key, new Uint8Array(12), new Uint8Array(block_bytes), undefined, taken / block_bytes);
    return block[taken++ % block_bytes] ?? 0;
  };
  return (sides) => {
    let byte = nextByte();
    while (byte >= 256 - (256 % sides)) byte = nextByte();
    return (byte % sides) + 1;
  };
}

export interface DiceCheck {
  count: number;
  /** This browser kept the hash from when it sat down, so the record's own was not taken on trust. */
  witnessed: boolean;
  fault?: string;
}

function faultOf({ match, diceSecret, steps }: MatchRecord): string | undefined {
  if (!match || !/^[0-9a-f]{64}$/i.test(diceSecret)) return "The record has no proper secret.";
  const secret = hexToBytes(diceSecret);
  if (bytesToHex(sha256(secret)) !== match.diceHash) return "The secret does not give the published hash.";
  for (const seat of match.seats) {
    const { hash, nonce } = diceCommitmentOf(match.id, seat.seat).value;
    if (hash && hash !== match.diceHash) return "The hash is not the one that you were shown when you sat down.";
    if (nonce && !match.fixedDice && nonce !== seat.nonce) return "Your own share of the dice's key was left out.";
  }
  const roll = diceFrom(
    secret,
    match.seats.map(({ nonce }) => nonce),
  );
  const dice = steps.flatMap((step) => step.dice);
  const wrong = dice.findIndex(({ sides, value }) => sides < 1 || sides > 256 || roll(sides) !== value);
  return wrong < 0 ? undefined : `Die ${wrong + 1} is not the one that the secret gives.`;
}

export function checkDice(record: MatchRecord): DiceCheck {
  const { id = "", seats = [] } = record.match ?? {};
  return {
    count: record.steps.reduce((sum, step) => sum + step.dice.length, 0),
    witnessed: seats.some(({ seat }) => diceCommitmentOf(id, seat).value.hash),
    fault: faultOf(record),
  };
}
