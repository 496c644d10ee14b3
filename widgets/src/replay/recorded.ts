// Stands in for the kernel in a shared page, by looking up what designlab/ui/widgets/replay.py wrote down.
import type { Model } from "../shell/link";

interface Step {
  /** Each part, as an index into the recording's texts. */
  parts: Record<string, number>;
  entry: object | null;
  ending: string;
  before: number | null;
  branches: number[];
  answers: Record<string, number>;
}

/** The first line comes first among the steps, so `start` is both a step and its number. */
interface Seat {
  seat: string;
  steps: Step[];
  start: number;
  flipped: boolean;
}

export interface Recording {
  seats: Seat[];
  secrets: boolean;
  texts: string[];
}

interface Message {
  id: string;
  command: string;
  args: { step: number; branch: number; seat: string };
}

type Listener = Parameters<Model["on"]>[1];

const REFUSED = JSON.stringify([
  ...["play", "roll", "force", "resign", "clock", "edit", "assume"],
  ...["comment", "annotations", "next card"],
]);

export class Recorded implements Model {
  private traits = new Map<string, unknown>([
    ["_view", "table"],
    ["_group", "replay"],
    ["_part_refused", REFUSED],
    ["_part_moves", JSON.stringify({ list: [], roll: null, barred: true })],
    ["heat_map", true],
  ]);
  private listeners = new Map<string, Listener>();
  private seat: Seat;
  /** The steps of the line that is shown, and the place of the cursor among them. */
  private line: number[] = [];
  private cursor = 0;
  private stamp = 0;

  constructor(private recording: Recording) {
    this.seat = recording.seats[0] as Seat;
    this.sit(this.seat);
    this.seek(this.seat.start);
  }

  get(name: string): unknown {
    return this.traits.get(name);
  }

  set(name: string, value: unknown): void {
    this.traits.set(name, value);
    this.listeners.get(`change:${name}`)?.({ id: "", result: null });
  }

  save_changes(): void {}

  on(event: string, listener: Listener): void {
    this.listeners.set(event, listener);
  }

  off(event: string): void {
    this.listeners.delete(event);
  }

  send(content: unknown): void {
    const { id, command, args } = content as Message;
    const answer = this.step(this.cursor).answers[[command, ...Object.values(args)].join(" ")];
    const result = answer === undefined ? null : JSON.parse(this.recording.texts[answer] ?? "");
    this.obey(command, args);
    this.listeners.get("msg:custom")?.({ id, result });
  }

  private obey(command: string, { step, branch, seat }: Message["args"]): void {
    const stepsLeft = this.line.length - 1 - this.cursor;
    const seeks: Record<string, number> = {
      seek: step,
      first: 0,
      back: this.cursor - 1,
      forward: this.cursor + 1,
      last: this.line.length,
    };
    if (command === "branch") {
      this.follow(this.step(step).branches[branch] ?? 0);
      this.seek(step);
    } else if (command === "seat") {
      // Seats see different numbers of steps during the set-up, so count from the end.
      const fromStart = this.cursor === 0;
      this.sit(this.recording.seats.find((one) => one.seat === seat) ?? this.seat);
      this.seek(fromStart ? 0 : this.line.length - 1 - stepsLeft);
    } else if (seeks[command] !== undefined) {
      this.seek(seeks[command]);
    }
  }

  private step(index: number): Step {
    return this.seat.steps[this.line[index] ?? 0] as Step;
  }

  private sit(seat: Seat): void {
    this.seat = seat;
    this.follow(0);
    this.set("flipped", seat.flipped);
    if (!this.recording.secrets) return;
    const seats = this.recording.seats.map(({ seat: name }) => {
      return { name, label: name[0]?.toUpperCase() + name.slice(1), warning: "" };
    });
    // A game that is over offers the designer's seat, which only a page of all seats has.
    const over = seats.length > 1;
    const seating = { seat: seat.seat, viewer: seat.seat, seats, curtain: null, over };
    this.set("_part_seat", JSON.stringify(seating));
  }

  /** Shows the line through a step. A step's own continuation was written down right after it. */
  private follow(through: number): void {
    const { steps } = this.seat;
    this.line = [];
    for (let at: number | null = through; at !== null; at = steps[at]?.before ?? null) {
      this.line.push(at);
    }
    this.line.reverse();
    for (let at = through; steps[at + 1]?.before === at; at++) this.line.push(at + 1);
  }

  private seek(wanted: number): void {
    const length = this.line.length - 1;
    this.cursor = Math.min(Math.max(wanted, 0), length);
    for (const [name, text] of Object.entries(this.step(this.cursor).parts)) {
      this.set(`_part_${name}`, this.recording.texts[text]);
    }
    const steps = this.line.slice(1).map((at) => this.seat.steps[at]?.entry);
    const { ending } = this.step(length);
    const timeline = { cursor: this.cursor, length, steps, difference: null, ending };
    this.set("_part_timeline", JSON.stringify(timeline));
    this.set("step", this.cursor);
    this.set("_stamp", ++this.stamp);
  }
}
