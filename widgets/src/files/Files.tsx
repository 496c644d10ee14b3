import { useRef, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { Publish } from "./Publish";
import { dataOf, download } from "./transfer";
import "./Files.css";

/** What designlab/ui/features/design/files.py sends. */
interface Filing {
  formats: string[];
  publishes: boolean;
  /** The one seat whose view may be saved, while there are secrets to keep. */
  only: string | null;
  whole: boolean;
  /** The runs and scenarios that a file would not hold. */
  left_out: string;
  largest: number;
  games: string[];
  chosen: number | null;
}

const EXPORTS: Record<string, [name: string, hint: string]> = {
  html: ["Web page", "A replay with its odds, in one file that works offline"],
  pgn: ["PGN", "For chess programs"],
  svg: ["SVG", "This position, as a drawing"],
  png: ["PNG", "This position, as an image"],
  pdf: ["Print kit", "The board, pieces, rules and a record sheet, on A4"],
};

function secrecy({ only, whole }: Filing): string {
  if (only)
    return `Files hold only what ${only} has seen, so they cannot be played on. To save it all, finish the game or take the designer's seat.`;
  return whole ? "A saved match or web page holds both sides' secrets." : "";
}

export function Files() {
  const link = useLink();
  const filing = link.part<Filing>("files");
  const picker = useRef<HTMLInputElement>(null);
  const [status, setStatus] = useState("");
  if (!filing) return null;
  const { largest } = filing;

  async function save(extension: string): Promise<void> {
    setStatus("Saving…");
    const file = await link.send<{ name: string; data: string }>("download", { extension });
    if (file) download(file.name, file.data);
    setStatus(file ? `Sent ${file.name} to your downloads.` : "Nothing was saved.");
  }

  async function open(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    if (file.size > largest) {
      setStatus(`${file.name} is over ${largest / 1e6} MB, the most that opens here.`);
    } else {
      setStatus("Opening…");
      const data = await dataOf(file).catch(() => null);
      if (data !== null) await link.send("open", { name: file.name, data });
      setStatus(data === null ? `${file.name} cannot be read.` : "");
    }
    input.value = "";
  }

  return (
    <div class="dl-files">
      <div class="dl-row">
        <Button primary hint="Download the match, to open later" onPress={() => save("json")}>
          Save
        </Button>
        <Button hint="Open a saved match or a PGN file" onPress={() => picker.current?.click()}>
          Open…
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          accept=".json,.pgn,.txt"
          onChange={(event) => open(event.currentTarget)}
        />
      </div>
      <h4 class="dl-heading">Download as</h4>
      <div class="dl-row">
        {Object.entries(EXPORTS)
          .filter(([extension]) => filing.formats.includes(extension))
          .map(([extension, [name, hint]]) => (
            <Button key={extension} hint={hint} onPress={() => save(extension)}>
              {name}
            </Button>
          ))}
      </div>
      {filing.games.length > 1 && (
        <select
          class="dl-field"
          aria-label="Game in the file"
          value={filing.chosen ?? ""}
          onChange={(event) => link.send("open game", { index: +event.currentTarget.value })}
        >
          <option value="" disabled>
            Choose one of the {filing.games.length} games
          </option>
          {filing.games.map((title, index) => (
            <option key={index} value={index}>
              {index + 1}. {title}
            </option>
          ))}
        </select>
      )}
      <p class="dl-soft" role="status">
        {status} {filing.left_out} {secrecy(filing)}
      </p>
      {filing.publishes && <Publish />}
    </div>
  );
}
