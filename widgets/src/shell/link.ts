// The line to the kernel: parts come down as JSON, commands go up and are answered.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Store, useStore } from "./store";

/** All that anywidget's specification promises of a model. Some hosts have nothing more. */
export interface Model {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(content: unknown): void;
  on(event: ModelEvent, callback: (message: Reply) => void): void;
  off(event: ModelEvent, callback: (message: Reply) => void): void;
}

type ModelEvent = `change:${string}` | "msg:custom";

export interface Host {
  getModel(reference: `anywidget:${string}`): Promise<Model>;
}

interface Reply {
  id: string;
  result: unknown;
}

// With more commands than this unanswered, drawing every answer would only add to the wait.
const BACKLOG = 3;
const BACKLOG_REDRAW_MS = 200;

export class Link extends Store {
  private redraw: ReturnType<typeof setTimeout> | undefined;
  private parsed = new Map<string, { text: string; value: unknown }>();
  private watched = new Set<string>();
  private waiting = new Map<string, (result: unknown) => void>();
  // Replies reach every view of a model, so ids must differ between views.
  private prefix = Math.random().toString(36).slice(2);
  private sent = 0;
  /** True if the last command could not be sent, as when the kernel has restarted. */
  lost = false;

  constructor(
    private model: Model,
    private host?: Host,
  ) {
    super();
    model.on("msg:custom", this.onReply);
  }

  close(): void {
    for (const name of this.watched) this.model.off(`change:${name}`, this.onChange);
    this.model.off("msg:custom", this.onReply);
  }

  /** What the presenter of this name last gave, or null if the widget has none. */
  part<T>(name: string): T | null {
    const text = this.trait(`_part_${name}`);
    if (typeof text !== "string" || !text) return null;
    if (this.parsed.get(name)?.text !== text) {
      this.parsed.set(name, { text, value: JSON.parse(text) });
    }
    return this.parsed.get(name)?.value as T;
  }

  /** False while the kernel would refuse a command, to keep a game's secrets. */
  allows(command: string): boolean {
    return !this.part<string[]>("refused")?.includes(command);
  }

  /** The line to another widget, by its `model_id`. */
  async inner(id: string): Promise<Link> {
    if (!this.host) throw new Error("This page has one widget.");
    return new Link(await this.host.getModel(`anywidget:${id}`), this.host);
  }

  /** A trait is watched from the first time that it is read. */
  trait<T>(name: string): T {
    if (!this.watched.has(name)) {
      this.watched.add(name);
      this.model.on(`change:${name}`, this.onChange);
    }
    return this.model.get(name) as T;
  }

  setTrait(name: string, value: unknown): void {
    this.model.set(name, value);
    this.model.save_changes();
  }

  /** Names the position on screen. The kernel drops commands meant for another. */
  get stamp(): number {
    return this.trait<number>("_stamp");
  }

  get busy(): boolean {
    return this.waiting.size > 0;
  }

  /** Runs a command. Resolves once its changes have arrived, with its result or null. */
  send<T = null>(command: string, args: object = {}, stamp = this.stamp): Promise<T | null> {
    const id = `${this.prefix}-${this.sent++}`;
    return new Promise((resolve) => {
      this.waiting.set(id, resolve as (result: unknown) => void);
      try {
        this.model.send({ id, command, args, stamp });
        this.lost = false;
      } catch {
        this.lose();
      }
      this.changed();
    });
  }

  protected override changed(): void {
    if (this.waiting.size <= BACKLOG) super.changed();
    else {
      this.redraw ??= setTimeout(() => {
        this.redraw = undefined;
        super.changed();
      }, BACKLOG_REDRAW_MS);
    }
  }

  private onChange = () => this.changed();

  /** No answer will come, so whoever waits for one is given null. */
  private lose(): void {
    this.lost = true;
    for (const resolve of this.waiting.values()) resolve(null);
    this.waiting.clear();
    super.changed();
  }

  // Trait updates sent before a reply are applied a few promises later, so let them land.
  private onReply = ({ id, result }: Reply) => {
    setTimeout(() => {
      this.waiting.get(id)?.(result);
      if (this.waiting.delete(id)) this.changed();
    });
  };
}

export const LinkContext = createContext<Link | null>(null);

export function useLink(): Link {
  const link = useContext(LinkContext);
  if (!link) throw new Error("A designlab component was drawn outside a widget.");
  return useStore(link);
}

export function usePart<T>(name: string): T | null {
  return useLink().part<T>(name);
}
