// The rulebooks. Their HTML is made from docs/rules when the client is built, and holds no user's text.
import { useEffect } from "preact/hooks";
import { ErrorState, messageOf, Pending, useLoaded } from "../app/loading";
import { Page } from "../app/page";
import { useTitle } from "../app/router";
import { site } from "../app/session";
import { Dialog } from "../design/dialog";
import { currentRules, openedRule } from "../design/rule-link";
import { useStore } from "../design/store";
import { rulebooks } from "../gen/rulebooks";
import "./rules.css";

const kinds = new Map([
  ["hex", "Hex map"],
  ["tabletop", "Open table"],
]);

export function rulesName(rules: string): string {
  return kinds.get(rules) ?? rules;
}

async function loadRulebook(rules: string): Promise<string> {
  return (await rulebooks.get(rules)?.())?.html ?? "";
}

export function RulesPage(props: { rules: string }) {
  const [first = ""] = rulebooks.keys();
  const rules = props.rules || first;
  const book = useLoaded(() => loadRulebook(rules), [rules]);
  useTitle(`Rules: ${rulesName(rules)}`);
  useEffect(() => {
    // The browser looked for the anchor before it was there.
    if (book.value && location.hash) location.replace(location.hash);
  }, [book.value]);
  const battleOf = (name: string) => site.value.scenarios.find((one) => one.rules === name && !one.teaching)?.title;
  return (
    <Page>
      <nav class="rulebooks row" aria-label="Rulebooks">
        {[...rulebooks.keys()].map((name) => (
          <a key={name} class="button" href={`/rules/${name}`} aria-current={name === rules ? "page" : undefined}>
            {rulesName(name)} <span class="soft">{battleOf(name)}</span>
          </a>
        ))}
      </nav>
      {book.value === undefined && <Pending of={book} />}
      {book.value === "" && <ErrorState title="No such rulebook" text="This server has no rules of that name." />}
      {book.value && <article class="rulebook" dangerouslySetInnerHTML={{ __html: book.value }} />}
    </Page>
  );
}

async function loadRule(rules: string, id: string) {
  const row = new DOMParser().parseFromString(await loadRulebook(rules), "text/html").getElementById(id);
  const cells = [...(row?.querySelectorAll("td") ?? [])];
  return { html: cells.pop()?.innerHTML, standing: cells.pop()?.textContent };
}

function followCitation(event: MouseEvent): void {
  const cited = event.target instanceof HTMLAnchorElement ? event.target.getAttribute("href") : null;
  if (!cited?.startsWith("#")) return;
  event.preventDefault();
  openedRule.set(cited.slice(1));
}

function Rule({ rules, id }: { rules: string; id: string }) {
  const { value, error } = useLoaded(() => loadRule(rules, id), [rules, id]);
  return (
    <Dialog title={`Rule ${id}`} onClose={() => openedRule.set(undefined)}>
      {value?.standing && <p class="caption">{value.standing}</p>}
      {value?.html ? (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the links inside raise the click from the keyboard
        <p onClick={followCitation} dangerouslySetInnerHTML={{ __html: value.html }} />
      ) : (
        <p class="soft">{error ? messageOf(error) : value ? "The rulebook has no rule of this number." : "Loading…"}</p>
      )}
      <p>
        <a href={`/rules/${rules}#${id}`} target="_blank" rel="noopener">
          Open the whole rulebook in a new tab
        </a>
      </p>
    </Dialog>
  );
}

export function RuleDialog() {
  const id = useStore(openedRule);
  return id ? <Rule rules={currentRules.value} id={id} /> : null;
}
