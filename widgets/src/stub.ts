// Every widget's module. It fetches the library from whichever widget holds it, once a page.
// That happens in render, since anywidget gives up on a module after two seconds.
import type { Host, Model } from "./shell/link";

type Library = {
  mount(model: Model, el: HTMLElement, host: Host): () => void;
  styles: CSSStyleSheet;
};

async function load(model: Model, host: Host): Promise<Library> {
  const id = model.get("_library");
  const holder = id ? await host.getModel(`anywidget:${id}`) : model;
  const styles = new CSSStyleSheet();
  styles.replaceSync(String(holder.get("_styles")));
  const script = new Blob([String(holder.get("_script"))], { type: "text/javascript" });
  const url = URL.createObjectURL(script);
  const { mount } = await import(url).finally(() => URL.revokeObjectURL(url));
  return { mount, styles };
}

/** A host may draw a widget in a shadow root, which the page's styles do not reach. */
function dress(el: HTMLElement, styles: CSSStyleSheet): void {
  const found = el.getRootNode();
  const root = found instanceof ShadowRoot ? found : document;
  if (!root.adoptedStyleSheets.includes(styles)) root.adoptedStyleSheets.push(styles);
}

export default {
  async render({ model, el, host }: { model: Model; el: HTMLElement; host: Host }) {
    const page = globalThis as unknown as Record<string, Promise<Library> | undefined>;
    const key = `designlab-${model.get("_library_version")}`;
    page[key] ??= load(model, host);
    try {
      const { mount, styles } = await page[key];
      dress(el, styles);
      return mount(model, el, host);
    } catch (error) {
      page[key] = undefined;
      el.textContent = "This widget could not be drawn. Run its cell again.";
      throw error;
    }
  },
};
