import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLink } from "../shell/link";
import { type Tab, tabs } from "../shell/registry";

/** The tabs on offer and the one that is open. When that goes away, the one before comes back. */
export function useTabs() {
  const link = useLink();
  const [opened, setOpened] = useState<Tab[]>([]);
  const close = (tab: Tab) => setOpened((all) => all.filter((other) => other !== tab));
  const open = (tab: Tab) => setOpened((all) => [tab, ...all.filter((other) => other !== tab)]);
  const heard = useRef(new Map<Tab, unknown>());
  useLayoutEffect(() => {
    for (const tab of tabs.entries) {
      const call = tab.calls?.(link);
      if (call && call !== heard.current.get(tab)) open(tab);
      heard.current.set(tab, call);
    }
  });
  const offered = tabs.entries.filter((tab) => tab.offered(link));
  const current = opened.find((tab) => offered.includes(tab)) ?? offered[0];
  return { offered, current, open, close };
}
