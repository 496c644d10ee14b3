import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/**
 * Keeps the keyboard in the widget when the focused control goes away, as Roll does once
 * pressed. The focus goes to the `data-home` element with the lowest number.
 */
export function useKeptFocus(root: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const widget = root.current;
    if (!widget) return;
    let last: Element | null = null;
    const remember = (event: Event) => {
      const target = event.composedPath()[0] as Element;
      last = widget.contains(target) ? target : null;
    };
    const observer = new MutationObserver(() => {
      if (!last || last.isConnected || document.activeElement !== document.body) return;
      const homes = [...widget.querySelectorAll<HTMLElement>("[data-home]")];
      homes.sort((a, b) => Number(a.dataset.home) - Number(b.dataset.home));
      (homes[0] ?? widget).focus({ preventScroll: true });
    });
    observer.observe(widget, { childList: true, subtree: true });
    // The document hears nothing of focus that moves within a shadow root.
    for (const each of [document, widget]) each.addEventListener("focusin", remember);
    return () => {
      observer.disconnect();
      for (const each of [document, widget]) each.removeEventListener("focusin", remember);
    };
  }, [root]);
}
