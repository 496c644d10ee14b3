// A widget's model, as Jupyter would keep it, for a kernel that is in a worker.
import type { Model } from "../shell/link";
import type { State } from "./messages";

type Listener = Parameters<Model["on"]>[1];

export class WorkerModel implements Model {
  private listeners = new Map<string, Set<Listener>>();
  private unsaved: State = {};

  constructor(
    private state: State,
    private post: (data: object) => void,
  ) {}

  get(name: string): unknown {
    return this.state[name];
  }

  set(name: string, value: unknown): void {
    this.unsaved[name] = value;
    this.update({ [name]: value });
  }

  save_changes(): void {
    this.post({ method: "update", state: this.unsaved, buffer_paths: [] });
    this.unsaved = {};
  }

  send(content: unknown): void {
    this.post({ method: "custom", content });
  }

  on(event: string, listener: Listener): void {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener): void {
    this.listeners.get(event)?.delete(listener);
  }

  update(changes: State): void {
    Object.assign(this.state, changes);
    for (const name of Object.keys(changes)) this.fire(`change:${name}`);
  }

  fire(event: string, message?: unknown): void {
    for (const listener of [...(this.listeners.get(event) ?? [])]) {
      listener(message as Parameters<Listener>[0]);
    }
  }
}
