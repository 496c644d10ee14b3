import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Game } from "../board/types";
import { usePart } from "../shell/link";
import "./Rulebook.css";

type Sections = { title: string; paragraphs: string[] }[];

const paragraphsOf = (book: Sections | null) => book?.flatMap(({ paragraphs }) => paragraphs) ?? [];

/** The paragraphs that the last change rewrote are marked, and the first is brought into view. */
export function Rulebook({ revealed }: { revealed?: unknown }) {
  const book = usePart<Sections>("rulebook");
  // The widget's own heading names the game already.
  const name = usePart<Game>("game")?.name;
  const root = useRef<HTMLElement>(null);
  const last = useRef(book);
  const earlier = useMemo(() => new Set(paragraphsOf(last.current ?? book)), [book]);
  last.current = book;
  useLayoutEffect(() => {
    const first = root.current?.querySelector<HTMLElement>("[data-rewritten]");
    if (first) root.current?.scrollTo({ top: first.offsetTop - 40 });
  }, [book, revealed]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
    <section ref={root} class="dl-rulebook" aria-label="Rulebook" tabIndex={0}>
      {book?.map(({ title, paragraphs }, index) => (
        <section key={index}>
          <h4 class="dl-heading">{index === 0 && title === name ? "Rulebook" : title}</h4>
          {paragraphs.map((paragraph) => (
            <p key={paragraph} data-rewritten={!earlier.has(paragraph) || undefined}>
              {paragraph}
            </p>
          ))}
        </section>
      ))}
    </section>
  );
}
