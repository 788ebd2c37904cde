import { ErrorState, Pending, useLoaded } from "../app/loading";
import { Page } from "../app/page";
import { useTitle } from "../app/router";
import { manual } from "../gen/manual";
import { Article, loadArticle } from "./article";

export function HelpPage({ path }: { path: string }) {
  const article = useLoaded(() => loadArticle(path), [path]);
  useTitle(article.value?.title);
  if (!manual.has(path)) {
    return (
      <Page>
        <ErrorState title="No such page" text="Help has no page of that name.">
          <a class="button primary" href="/help">
            All of Help
          </a>
        </ErrorState>
      </Page>
    );
  }
  return (
    <Page narrow>
      {path !== "/help" && (
        <nav aria-label="Help">
          <a class="dateline" href="/help">
            All of Help
          </a>
        </nav>
      )}
      {article.value ? <Article html={article.value.html} /> : <Pending of={article} />}
    </Page>
  );
}
