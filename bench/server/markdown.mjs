export const shown = (value) => Number(value.toPrecision(3)).toLocaleString("en");

const cellOf = (value) => (typeof value === "number" ? shown(value) : (value ?? ""));

/** Empty if there are no rows. */
export function markdownTable(heads, rows) {
  if (rows.length === 0) return "";
  return [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.map(cellOf).join(" | ")} |`).join("\n");
}
