// A site may live under a path, such as /games. The client's own code writes every address as if it were at the root.

/** Empty at the root. The server writes it into the page. */
export const basePath = document.querySelector<HTMLMetaElement>('meta[name="base-path"]')?.content ?? "";

/** An address as the browser needs it. Only one that starts at the site's root is changed. */
export function underBase(address: string): string {
  return /^\/(?!\/)/.test(address) ? basePath + address : address;
}

/** The same for each link in HTML that was made when the client was built. */
export function linksUnderBase(html: string): string {
  return html.replace(/(<(?:a|img) [^>]*?(?:href|src)=")(\/[^"]*)/g, (_, start, address) => start + underBase(address));
}

/** The browser's address as the client's code reads it, or nothing if it is not this site's. */
export function withinBase(href: string): URL | undefined {
  const url = new URL(href);
  if (url.origin !== location.origin || !`${url.pathname}/`.startsWith(`${basePath}/`)) return undefined;
  url.pathname = url.pathname.slice(basePath.length) || "/";
  return url;
}
