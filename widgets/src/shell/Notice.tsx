import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { useLink } from "./link";
import "./Notice.css";

interface NoticePart {
  kind: "refusal" | "error";
  text: string;
  detail: string;
}

const PATIENCE_MS = 3000;

/** Why the last command did nothing: a rule's refusal, an exception, or a silent kernel. */
export function Notice() {
  const link = useLink();
  const notice = link.part<NoticePart>("notice");
  const [stalled, setStalled] = useState(false);
  useEffect(() => {
    setStalled(false);
    const timer = link.busy ? setTimeout(() => setStalled(true), PATIENCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [link.busy, link.stamp]);
  return (
    <div class="dl-notices" role="alert">
      {link.lost && (
        <p class="dl-notice" data-notice="lost">
          The kernel that made this widget has stopped. Run its cell again.
        </p>
      )}
      {stalled && !link.lost && (
        <p class="dl-notice" data-notice="waiting">
          {link.trait("_published")
            ? "Still working. If nothing happens, reload the page."
            : "Waiting for the kernel. If no cell is running, run this cell again."}
        </p>
      )}
      {notice && (
        <div class="dl-notice" data-notice={notice.kind}>
          <div>
            <p>{notice.text}</p>
            {notice.detail && <pre>{notice.detail}</pre>}
          </div>
          <Button quiet icon="close" label="Dismiss" onPress={() => link.send("dismiss")} />
        </div>
      )}
    </div>
  );
}
