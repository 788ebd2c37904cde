import { Store } from "./store";

/** The rule set of the match on the screen. */
export const currentRules = new Store("");
export const openedRule = new Store<string | undefined>(undefined);

/** The page that defines a rule. Those for teams are the same in every rule set. */
export function pageOfRule(rule: string): string {
  return /^T\d/.test(rule) ? "/help/teams" : `/rules/${currentRules.value}`;
}

/** Shows a rule over the page, so that the game stays where it is. */
export function RuleLink({ rule }: { rule: string }) {
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    openedRule.set(rule);
  };
  return (
    <a class="rule-link" href={`${pageOfRule(rule)}#${rule}`} aria-label={`Rule ${rule}`} onClick={open}>
      {rule}
    </a>
  );
}
