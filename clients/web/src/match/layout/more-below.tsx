import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../design/icons";
import { reducedMotion } from "../../design/preferences";
import { ignoreRepeats } from "../../design/repeats";

/** Put last in a box that scrolls. It says when there is more out of sight, since a phone draws no scroll bar. */
export function MoreBelow() {
  const end = useRef<HTMLDivElement>(null);
  const [more, setMore] = useState(false);
  useEffect(() => {
    if (!end.current) return;
    const observer = new IntersectionObserver((entries) => setMore(!entries.at(-1)?.isIntersecting));
    observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  const scroll = () => {
    const box = end.current?.parentElement;
    // A second tap would fall on whatever has come up under the finger.
    ignoreRepeats();
    box?.scrollBy({ top: box.clientHeight * 0.8, behavior: reducedMotion() ? "auto" : "smooth" });
  };
  return (
    <>
      <div class="more-below">
        {more && (
          <button type="button" tabIndex={-1} onClick={scroll}>
            More <Icon name="down" />
          </button>
        )}
      </div>
      <div ref={end} class="scroll-end" />
    </>
  );
}
