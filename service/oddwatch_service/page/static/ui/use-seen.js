// Whether someone can see an element: it is on the screen or near it, in a tab that is shown.

import { useLayoutEffect, useState } from "preact/hooks";
import { createStore, useStore } from "../store.js";

const tabShown = createStore(!document.hidden);
document.addEventListener("visibilitychange", () => tabShown.set(!document.hidden));

export function useSeen(element) {
  const [near, setNear] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1).isIntersecting), {
      rootMargin: "200px",
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return useStore(tabShown) && near;
}
