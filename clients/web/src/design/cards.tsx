import type { ComponentChildren } from "preact";
import { type Side, SideMark } from "./sides";

export type Stat = readonly [label: string, value: ComponentChildren];

export function Stats({ stats }: { stats: readonly Stat[] }) {
  return (
    <dl class="stats">
      {stats.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface UnitCardProps {
  side: Side;
  name: string;
  subtitle?: ComponentChildren;
  /** At the end of the heading's line: a strength, or a tag. */
  corner?: ComponentChildren;
  stats?: readonly Stat[];
  children?: ComponentChildren;
}

export function UnitCard({ side, name, subtitle, corner, stats, children }: UnitCardProps) {
  return (
    <article class={`unit-card ${side.class}`} aria-label={name}>
      <header>
        <SideMark side={side} />
        <div>
          <h3>{name}</h3>
          {subtitle && <p class="soft small">{subtitle}</p>}
        </div>
        {corner}
      </header>
      {stats && <Stats stats={stats} />}
      {children}
    </article>
  );
}
