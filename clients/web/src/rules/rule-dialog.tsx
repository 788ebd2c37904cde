// One rule, shown over a game.

import { messageOf, useLoaded } from "../app/loading";
import { Dialog } from "../design/dialog";
import { openedRule, pageOfRule } from "../design/rule-link";
import { useStore } from "../design/store";
import { loadArticle } from "../help/article";
import { underBase } from "../net/base-path";
import { termsOnScreen } from "./terms";
import "./rules.css";

const citationOnSamePage = 'a.citation[href^="#"]';

async function loadRule(page: string, id: string) {
  const article = await loadArticle(page);
  const rule = new DOMParser().parseFromString(article?.html ?? "", "text/html").getElementById(id);
  const heading = rule?.querySelector("h3");
  heading?.remove();
  // A quoted passage is one battle's, under its standard options. This game's own terms take its place.
  for (const passage of rule?.querySelectorAll("blockquote") ?? []) passage.remove();
  return { title: heading?.textContent, html: rule?.innerHTML };
}

/** No link leaves the game: a rule takes this one's place, and anything else opens in a new tab. */
function followLink(event: MouseEvent, page: string): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link) return;
  event.preventDefault();
  if (link.matches(citationOnSamePage)) openedRule.set(link.hash.slice(1));
  else open(new URL(link.getAttribute("href") ?? "", location.origin + underBase(page)), "_blank", "noopener");
}

function InThisBattle({ rule }: { rule: string }) {
  const clauses = useStore(termsOnScreen)?.clauses.filter((clause) => clause.rule === rule) ?? [];
  if (clauses.length === 0) return null;
  return (
    <section class="in-this-battle" aria-label="In this battle">
      <h3 class="caption">In this battle</h3>
      {clauses.map(({ text }) => (
        <p key={text}>{text}</p>
      ))}
    </section>
  );
}

function Rule({ id }: { id: string }) {
  const page = pageOfRule(id);
  const { value, error } = useLoaded(() => loadRule(page, id), [page, id]);
  return (
    <Dialog title={`Rule ${value?.title ?? id}`} onClose={() => openedRule.set(undefined)}>
      <InThisBattle rule={id} />
      {value?.html ? (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the links inside raise the click from the keyboard
        // biome-ignore lint/a11y/noStaticElementInteractions: as above
        <div
          class="prose"
          onClick={(event) => followLink(event, page)}
          dangerouslySetInnerHTML={{ __html: value.html }}
        />
      ) : (
        <p class="soft">{error ? messageOf(error) : value ? "The rulebook has no rule of this number." : "Loading…"}</p>
      )}
      <p>
        <a href={`${page}#${id}`} target="_blank" rel="noopener">
          Open the whole rulebook in a new tab
        </a>
      </p>
    </Dialog>
  );
}

export function RuleDialog() {
  const id = useStore(openedRule);
  return id ? <Rule id={id} /> : null;
}
