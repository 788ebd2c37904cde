import type { ComponentProps } from "preact";
import { Icon, type IconName } from "./icons";

type Native = Omit<ComponentProps<"button">, "class" | "icon" | "label"> & { class?: string };

interface Props extends Native {
  kind?: "primary" | "danger" | "quiet";
  compact?: boolean;
  icon?: IconName;
  /** Shown on the button; bind it with `useHotkey`. */
  hotkey?: string;
}

export function Button({ kind, compact, icon, hotkey, class: extra, children, ...native }: Props) {
  const classes = ["button", kind, compact && "compact", extra].filter(Boolean).join(" ");
  return (
    <button type="button" class={classes} aria-keyshortcuts={hotkey} {...native}>
      {icon && <Icon name={icon} />}
      {children}
      {hotkey && (
        <span aria-hidden="true">
          <kbd>{hotkey}</kbd>
        </span>
      )}
    </button>
  );
}

export function IconButton({ label, class: extra, ...rest }: Props & { icon: IconName; label: string }) {
  return <Button kind="quiet" class={`icon-only ${extra ?? ""}`} aria-label={label} title={label} {...rest} />;
}
