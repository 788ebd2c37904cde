import type { JsonObject } from "@bufbuild/protobuf";
import { Choices } from "../app/forms";
import type { OptionInfo, ScenarioInfo } from "../gen/bivouac/v1/scenario_pb";
import { useTerms } from "../rules/terms";
import { allOptions, presetOf } from "./options";

function OptionField({
  option,
  value,
  onChange,
}: {
  option: OptionInfo;
  value: unknown;
  onChange(value: boolean | number): void;
}) {
  const { kind } = option;
  return (
    <label class="option" for={option.key}>
      <span>
        {option.label}
        <span class="soft small">{option.description}</span>
      </span>
      {kind.case === "number" ? (
        <input
          class="input"
          id={option.key}
          type="number"
          required
          min={kind.value.min}
          max={kind.value.max}
          value={Number(value)}
          onChange={({ currentTarget }) => currentTarget.value && onChange(currentTarget.valueAsNumber)}
        />
      ) : (
        <input
          id={option.key}
          type="checkbox"
          checked={value === true}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      )}
    </label>
  );
}

interface Props {
  scenario: ScenarioInfo;
  options: JsonObject;
  onChange(options: JsonObject): void;
}

export function RulesChoice({ scenario, options, onChange }: Props) {
  const terms = useTerms(scenario, options);
  if (scenario.options.length === 0) return null;
  const chosen = presetOf(scenario, options);
  const presets = scenario.presets.map((preset) => ({ value: preset, label: preset.name, note: preset.description }));
  return (
    <div>
      {presets.length > 0 && (
        <Choices
          legend="Rules"
          choices={presets}
          value={chosen}
          onChange={(preset) => onChange(allOptions(scenario, preset.options))}
        />
      )}
      {presets.length === 0 && <p class="caption">Rules</p>}
      {!chosen && <p class="soft small">{terms?.variant}</p>}
      <details>
        <summary class="small">Set each option</summary>
        {scenario.options.map((option) => (
          <OptionField
            key={option.key}
            option={option}
            value={options[option.key]}
            onChange={(value) => onChange({ ...options, [option.key]: value })}
          />
        ))}
      </details>
    </div>
  );
}
