// The rulebooks' page.
import { ErrorState, Pending, useLoaded } from "../app/loading";
import { Page } from "../app/page";
import { useTitle } from "../app/router";
import { site } from "../app/session";
import { manual } from "../gen/manual";
import { Article, loadArticle } from "../help/article";
import "./rules.css";

const rulebooks = [...manual.keys()].flatMap((path) => /^\/rules\/(.+)/.exec(path)?.[1] ?? []);

const kinds = new Map([
  ["hex", "Hex map"],
  ["tabletop", "Open table"],
]);

export function rulesName(rules: string): string {
  return kinds.get(rules) ?? rules;
}

export function RulesPage(props: { rules: string }) {
  const [first = ""] = rulebooks;
  const rules = props.rules || first;
  const book = useLoaded(() => loadArticle(`/rules/${rules}`), [rules]);
  useTitle(`Rules: ${rulesName(rules)}`);
  const battleOf = (name: string) => site.value.scenarios.find((one) => one.rules === name && !one.teaching)?.title;
  return (
    <Page narrow>
      <nav class="rulebooks row" aria-label="Rulebooks">
        {rulebooks.map((name) => (
          <a key={name} class="button" href={`/rules/${name}`} aria-current={name === rules ? "page" : undefined}>
            {rulesName(name)} <span class="soft">{battleOf(name)}</span>
          </a>
        ))}
      </nav>
      {book.value ? (
        <Article html={book.value.html} />
      ) : rulebooks.includes(rules) ? (
        <Pending of={book} />
      ) : (
        <ErrorState title="No such rulebook" text="This server has no rules of that name." />
      )}
    </Page>
  );
}
