import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/**
 * An order often removes or disables the button that gave it, and the browser then drops the focus to the top of the
 * page. This hands it to the nearest part of `root` that can hold it.
 */
export function useKeptFocus(root: RefObject<HTMLElement>): void {
  useEffect(() => {
    const element = root.current;
    if (!element) return;
    /** What the keyboard last focused, and then each thing around it. */
    let trail: HTMLElement[] = [];
    const note = (event: FocusEvent) => {
      const byKeyboard = event.target instanceof Element && event.target.matches(":focus-visible");
      trail = byKeyboard ? event.composedPath().filter((one) => one instanceof HTMLElement) : [];
    };
    const observer = new MutationObserver(() => {
      const [last, ...around] = trail;
      if (!last || (last.isConnected && !last.matches(":disabled"))) return;
      trail = [];
      if (document.activeElement !== document.body && document.activeElement !== last) return;
      const holders = [...around.filter((one) => one.hasAttribute("tabindex")), element.querySelector("main")];
      holders.find((one) => one?.offsetParent)?.focus({ preventScroll: true });
    });
    element.addEventListener("focusin", note);
    observer.observe(element, { subtree: true, childList: true, attributeFilter: ["disabled"] });
    return () => {
      element.removeEventListener("focusin", note);
      observer.disconnect();
    };
  }, [root]);
}
