import type { Audience } from "../board/seam";
import type { View } from "../gen/bivouac/hex/v1/hex_pb";
import { Outline } from "./board/counter";
import { placedAt } from "./geometry";
import { Ground, viewBoxOf } from "./map/sheet";
import { surveyOf } from "./map/survey";
import { mapOf, sideAt, standing } from "./view";

export function Thumbnail({ view, sides }: Audience & { view: View }) {
  const map = mapOf(view);
  return (
    <svg
      class="hex-thumbnail"
      viewBox={viewBoxOf(surveyOf(map).field)}
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <Ground map={map} />
      {standing(view).map(({ id, unit, at }) => (
        <g key={id} class={sideAt(sides, unit.side).class} transform={placedAt(at)}>
          <Outline side={sideAt(sides, unit.side)} grow={-3} class="mark" />
        </g>
      ))}
    </svg>
  );
}
