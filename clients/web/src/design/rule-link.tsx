import { Store } from "./store";

/** The rule set of the match on the screen. */
export const currentRules = new Store("");
export const openedRule = new Store<string | undefined>(undefined);

/** Shows a rule over the page, so that the game stays where it is. */
export function RuleLink({ rule }: { rule: string }) {
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    openedRule.set(rule);
  };
  return (
    <a class="rule-link" href={`/rules/${currentRules.value}#${rule}`} aria-label={`Rule ${rule}`} onClick={open}>
      {rule}
    </a>
  );
}
