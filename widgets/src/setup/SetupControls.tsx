import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { Tray } from "./Tray";
import type { Setup } from "./types";
import "./setup.css";

const capital = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

export function SetupControls() {
  const link = useLink();
  const setup = link.part<Setup>("setup");
  if (!setup) return null;
  const complete = setup.tray.every(({ left }) => left === 0);
  return (
    <section class="dl-setup" aria-label="Set-up">
      <p class="dl-soft">Drag pieces onto the outlined squares, or start from a formation.</p>
      <Tray setup={setup} />
      <div class="dl-row">
        <Button repeats home={1} icon="die" onPress={() => link.send("shuffle")}>
          Random
        </Button>
        {setup.formations.map((name) => (
          <Button key={name} onPress={() => link.send("formation", { name })}>
            {capital(name)}
          </Button>
        ))}
      </div>
      <div class="dl-row">
        <Button primary={complete} onPress={() => link.send("ready")}>
          Ready
        </Button>
        <Button quiet onPress={() => link.send("clear")}>
          Clear
        </Button>
        {setup.can_undo && (
          <Button
            quiet
            repeats
            hint="Bring back the army that was replaced"
            onPress={() => link.send("undo set-up")}
          >
            Undo
          </Button>
        )}
      </div>
    </section>
  );
}
