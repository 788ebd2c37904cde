// Turns a page of docs/rules into the HTML that the client shows, with an anchor for each rule.
import { marked } from "marked";

const ruleRow = /<tr>\s*<td>([A-Z]\d+)<\/td>/g;

function linkCitations(html, ids) {
  // Tags, and whatever is already a link or code, are matched first so that they pass unchanged.
  return html.replace(/<(a|code)\b.*?<\/\1>|<[^>]*>|\b([A-Z]\d+)\b/gs, (whole, _tag, id) =>
    ids.has(id) ? `<a href="#${id}">${id}</a>` : whole,
  );
}

export function rulebookToHtml(markdown) {
  const plain = marked.parse(markdown);
  const ids = new Set([...plain.matchAll(ruleRow)].map(([, id]) => id));
  const anchored = plain
    // The other pages of the docs are not served.
    .replace(/<a href="(?!https?:|#)[^"]*">(.*?)<\/a>/gs, "$1")
    .replace(ruleRow, '<tr id="$1" class="rule"><th scope="row"><a href="#$1">$1</a></th>')
    .replace(/<th><\/th>/g, "<td></td>")
    .replace(/<table>/g, '<div class="scrolls" tabindex="0"><table>')
    .replace(/<\/table>/g, "</table></div>")
    .replace(/<pre>/g, '<pre class="scrolls" tabindex="0">');
  return linkCitations(anchored, ids);
}
