import type { ComponentChildren } from "preact";
import { Icon } from "../design/icons";
import { download } from "../net/api";

interface Props {
  /** A route of the API, and the name of the file. */
  route: string;
  name: string;
  compact?: boolean;
  /** From `useTask`, which keeps the reason if the server refuses. */
  run(task: () => Promise<unknown>): void;
  children: ComponentChildren;
}

export function DownloadLink({ route, name, compact, run, children }: Props) {
  const save = (event: Event) => {
    event.preventDefault();
    run(() => download(route, name));
  };
  return (
    <a class={compact ? "button compact" : "button"} href={`/api/v1${route}`} download={name} onClick={save}>
      <Icon name="download" />
      {children}
    </a>
  );
}
