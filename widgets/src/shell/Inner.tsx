import { useEffect, useState } from "preact/hooks";
import { type Link, useLink } from "./link";
import { Shell } from "./Shell";

/** Another designlab widget, drawn inside this one. `id` is its `model_id`. */
export function Inner({ id, onDrawn }: { id: string; onDrawn?(id: string): void }) {
  const outer = useLink();
  const [inner, setInner] = useState<{ id: string; link: Link } | null>(null);
  useEffect(() => {
    const opening = outer.inner(id);
    let wanted = true;
    // A widget may be closed before the page gets to it.
    opening.then((link) => wanted && setInner({ id, link })).catch(() => {});
    return () => {
      wanted = false;
      opening.then((link) => link.close()).catch(() => {});
    };
  }, [outer, id]);
  useEffect(() => {
    if (inner) onDrawn?.(inner.id);
  }, [inner]);
  return inner?.id === id ? <Shell key={id} link={inner.link} /> : null;
}
