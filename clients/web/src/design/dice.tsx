export interface Roll {
  sides: number;
  value: number;
  /** Drawn dark, so that hits stand out of a handful. */
  success?: boolean;
}

// The places of the pips, numbered across a grid of three by three.
const pips = ["4", "26", "246", "0268", "02468", "023568"];

function Die({ sides, value, success }: Roll) {
  const places = sides === 6 ? pips[value - 1] : undefined;
  return (
    <svg class={`die ${places ? "" : "many-sided"} ${success ? "success" : ""}`} viewBox="0 0 20 20" aria-hidden="true">
      {places ? (
        <rect x="1" y="1" width="18" height="18" rx="4" />
      ) : (
        <path d="m10 .6 8.3 4.7v9.4L10 19.4l-8.3-4.7V5.3z" />
      )}
      {places ? (
        [...places]
          .map(Number)
          .map((at) => <circle key={at} cx={5.6 + 4.4 * (at % 3)} cy={5.6 + 4.4 * Math.floor(at / 3)} r="1.7" />)
      ) : (
        <text x="10" y="13.3">
          {value}
        </text>
      )}
    </svg>
  );
}

export function Dice({ rolls, tumbling }: { rolls: readonly Roll[]; tumbling?: boolean }) {
  return (
    <span
      class={`dice ${tumbling ? "tumbling" : ""}`}
      role="img"
      aria-label={`Rolled ${rolls.map(({ value }) => value).join(", ")}`}
    >
      {rolls.map((roll, index) => (
        <Die key={index} {...roll} />
      ))}
    </span>
  );
}
