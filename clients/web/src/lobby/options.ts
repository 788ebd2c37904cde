import type { JsonObject } from "@bufbuild/protobuf";
import type { Preset, ScenarioInfo } from "../gen/bivouac/v1/scenario_pb";

/** Every option's value, with the standard one wherever `chosen` is silent. */
export function allOptions(scenario: ScenarioInfo, chosen: JsonObject = {}): JsonObject {
  return Object.fromEntries(
    scenario.options.map(({ key, kind }) => [key, chosen[key] ?? kind.value?.standard ?? null]),
  );
}

export function presetOf(scenario: ScenarioInfo, chosen: JsonObject | undefined): Preset | undefined {
  const wanted = JSON.stringify(allOptions(scenario, chosen));
  return scenario.presets.find(({ options }) => JSON.stringify(allOptions(scenario, options)) === wanted);
}

/** For the scenario of a match or a tournament, whose terms are those of its own options. */
export function optionsInWords(scenario: ScenarioInfo, chosen: JsonObject | undefined): string {
  const preset = presetOf(scenario, chosen);
  if (preset) return `${preset.name}. ${preset.description}`;
  if (scenario.terms) return scenario.terms.variant;
  // A tournament that an earlier release made has no terms in its copy.
  const values = allOptions(scenario, chosen);
  const word = (value: unknown) => (typeof value === "boolean" ? (value ? "on" : "off") : value);
  return scenario.options.map(({ key, label }) => `${label}: ${word(values[key])}.`).join(" ");
}
