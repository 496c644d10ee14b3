import { type LayerProps, layers } from "../board/layers/registry";
import { Zone } from "../seats/Zones";
import { usePart } from "../shell/link";
import type { Setup } from "./types";

function Home({ geometry }: LayerProps) {
  const setup = usePart<Setup>("setup");
  return setup && <Zone geometry={geometry} squares={setup.squares} name="home" />;
}

layers.add({ name: "home", order: 16, live: true, Layer: Home });
