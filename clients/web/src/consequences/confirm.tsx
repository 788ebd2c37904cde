import { confirmStep } from "../design/dialog";
import type { Consequences } from "../gen/bivouac/v1/consequences_pb";
import "./consequences.css";

export function ConsequenceList({ of: { sentences } }: { of: Consequences }) {
  if (sentences.length === 0) return null;
  return (
    <ul class="consequences" aria-label="What will follow">
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}

/**
 * Asks before an act, in the server's own words for what will follow. It throws the refusal of an act that would be
 * refused, and asks nothing about one that would change nothing.
 */
export async function confirmForetold(
  title: string,
  action: string,
  foretold: Promise<Consequences>,
): Promise<boolean> {
  const consequences = await foretold;
  if (consequences.sentences.length === 0) return true;
  return confirmStep({ title, action, body: <ConsequenceList of={consequences} />, danger: true });
}
