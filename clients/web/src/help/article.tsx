// A page of the manual. Its HTML is made from docs/ when the client is built, and holds no user's text.

import { useEffect } from "preact/hooks";
import { manual } from "../gen/manual";
import { linksUnderBase } from "../net/base-path";
import "./article.css";

export async function loadArticle(path: string) {
  const article = (await manual.get(path)?.())?.default;
  return article && { ...article, html: linksUnderBase(article.html) };
}

export function Article({ html }: { html: string }) {
  useEffect(() => {
    // The browser looked for the anchor before it was there.
    if (location.hash) location.replace(location.hash);
  }, [html]);
  return <article class="article prose" dangerouslySetInnerHTML={{ __html: html }} />;
}
