// The shared library. A feature registers its views, panels and layers when it is imported here.
import { render } from "preact";
import { startReplay } from "./replay/start";
import { type Host, Link, type Model } from "./shell/link";
import { Shell } from "./shell/Shell";
import "./beliefs/register";
import "./board/register";
import "./bots/register";
import "./cards/register";
import "./clock/register";
import "./compare/register";
import "./dice/register";
import "./editor/register";
import "./explore/register";
import "./feedback/register";
import "./files/register";
import "./keep/register";
import "./odds/register";
import "./rerun/register";
import "./results/register";
import "./rules/register";
import "./scenarios/register";
import "./seats/register";
import "./setup/register";
import "./solve/register";
import "./table/register";
import "./timeline/register";
import "./turn/register";

export function mount(model: Model, el: HTMLElement, host?: Host): () => void {
  const link = new Link(model, host);
  el.classList.add("dl-host");
  render(<Shell link={link} />, el);
  return () => {
    render(null, el);
    link.close();
  };
}

startReplay(mount);
