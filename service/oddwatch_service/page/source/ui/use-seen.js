// Whether someone can see an element: it is on the screen or near it, in a tab that is shown.

import { useLayoutEffect, useState } from "preact/hooks";
import { createStore, useStore } from "../store.js";

const MARGIN_PX = 200;

const tabShown = createStore(!document.hidden);
document.addEventListener("visibilitychange", () => tabShown.set(!document.hidden));

export function useSeen(element) {
  const [near, setNear] = useState(false);
  useLayoutEffect(() => {
    // The observer's first word comes only after the page has been painted.
    const { top, bottom } = element.current.getBoundingClientRect();
    setNear(bottom > -MARGIN_PX && top < innerHeight + MARGIN_PX);
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1).isIntersecting), {
      rootMargin: `${MARGIN_PX}px`,
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return useStore(tabShown) && near;
}
