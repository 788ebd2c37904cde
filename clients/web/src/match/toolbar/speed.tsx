import { useStore } from "../../design/store";
import { chosenSpeed, speeds } from "../state/speed";

export function SpeedChoice() {
  return (
    <label class="speed">
      Speed
      <select
        class="input"
        value={useStore(chosenSpeed)}
        onChange={(event) => chosenSpeed.set(event.currentTarget.value)}
      >
        {Object.keys(speeds).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}
