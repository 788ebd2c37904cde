import { useLayoutEffect } from "preact/hooks";
import { Store } from "../design/store";

export const address = new Store(new URL(location.href));

function noteAddress(): void {
  address.set(new URL(location.href));
}

export function navigate(to: string, { replace = false } = {}): void {
  if (replace) history.replaceState(null, "", to);
  else history.pushState(null, "", to);
  noteAddress();
}

function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.origin !== location.origin || link.target || link.pathname.startsWith("/api/")) return;
  if (link.hash && link.pathname === location.pathname) return;
  event.preventDefault();
  navigate(link.href);
  scrollTo(0, 0);
}

export function startRouter(): void {
  window.addEventListener("popstate", noteAddress);
  document.addEventListener("click", followLink);
}

export function useTitle(title: string | undefined): void {
  useLayoutEffect(() => {
    document.title = title ? `${title} · Bivouac` : "Bivouac";
  }, [title]);
}
