import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { download } from "./transfer";

/** What designlab/ui/features/design/files.py answers. */
interface Published {
  name: string;
  data: string;
  report: string[];
  source: string;
}

/** The button for `dl.publish`, and what went into the file. */
export function Publish() {
  const link = useLink();
  const [working, setWorking] = useState(false);
  const [made, setMade] = useState<Published | null>(null);

  async function publish(): Promise<void> {
    if (working) return;
    setWorking(true);
    setMade(null);
    await link.send("dismiss");
    const page = await link.send<Published>("publish");
    if (page) download(page.name, page.data);
    setMade(page && { ...page, data: "" });
    setWorking(false);
  }

  let status =
    "One file that plays this game against these bots, in any browser, offline. It holds every secret and your rules' source.";
  if (working) status = "Checking and packing the game… The first time, this downloads 20 MB.";
  else if (made) status = `Sent ${made.name} to your downloads. ${made.report.join(" ")}`;
  return (
    <>
      <h4 class="dl-heading">For playtesters</h4>
      <div class="dl-row">
        <Button hint="Download a web page that plays this game" onPress={publish}>
          Publish
        </Button>
      </div>
      <p class="dl-soft" aria-live="polite" data-publishing>
        {status}
      </p>
      {made?.source && (
        <details>
          <summary>Your source in the file</summary>
          <pre>{made.source}</pre>
        </details>
      )}
    </>
  );
}
