import { Icon, type IconName } from "../../design/icons";
import { useStore } from "../../design/store";
import { chosenSpeed, speeds } from "../state/speed";

export function SpeedChoice({ icon }: { icon?: IconName }) {
  return (
    <label class="speed">
      {icon && <Icon name={icon} />}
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
