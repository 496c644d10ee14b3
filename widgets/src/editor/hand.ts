import { Hand } from "../board/input/hand";
import type { Position, Stack } from "../board/types";
import { type Link, useLink } from "../shell/link";
import { useStore } from "../shell/store";
import type { Stock } from "./types";

type Tool = Stock | "move" | "remove";

/** Gestures in the editor, where any piece may go anywhere. It outlives each edit. */
class EditorHand extends Hand {
  tool: Tool = "move";

  constructor(link: Link) {
    super(link, { pieces: [], tokens: [] } as unknown as Position, [], null);
    // Each sitting begins with an empty hand, or its first click would place the last one's piece.
    link.subscribe(() => {
      if (!link.part("editor") && (this.tool !== "move" || this.selected)) this.use("move");
    });
  }

  use(tool: Tool): void {
    this.tool = tool;
    this.hold(null);
  }

  override holdsPiece(square: string): boolean {
    return (this.pieceOn(square) ?? this.stackOn(square)) !== undefined;
  }

  override stackOn(square: string | null): Stack | undefined {
    return super.stackOn(square, this.link.part<{ position: Position }>("editor")?.position);
  }

  override pick(square: string): void {
    const { tool, selected } = this;
    if (tool === "remove") this.remove(square);
    else if (tool !== "move") {
      if (this.pieceOn(square)?.art === tool.art) this.remove(square);
      else this.place(square, tool);
    } else if (square === selected) this.hold(null);
    else if (selected && this.holdsPiece(selected)) this.moveTo(square);
    else this.hold(square);
  }

  override moveTo(target: string): void {
    const stack = this.stackOn(this.selected);
    if (stack) this.shift(stack, target);
    else this.send("edit move", { origin: this.selected, target });
  }

  place(square: string, { owner, kind, tokens }: Stock): void {
    if (tokens) this.send("edit token", { name: tokens, owner, origin: null, target: square });
    else this.send("edit place", { square, owner, kind });
  }

  override remove(square: string): void {
    const stack = this.stackOn(square);
    if (stack) this.shift(stack, null);
    else if (this.holdsPiece(square)) this.send("edit remove", { square });
  }

  /** Tokens are moved and taken off one at a time. */
  private shift({ name, owner, square }: Stack, target: string | null): void {
    this.send("edit token", { name, owner, origin: square, target });
  }

  private pieceOn(square: string) {
    const pieces = this.link.part<{ position: Position }>("editor")?.position.pieces;
    return pieces?.find((piece) => piece.square === square);
  }
}

const hands = new WeakMap<Link, EditorHand>();

/** One hand a view, shared by the board, the palette and the variables. */
export function useEditorHand(): EditorHand {
  const link = useLink();
  const hand = hands.get(link) ?? new EditorHand(link);
  hands.set(link, hand);
  return useStore(hand);
}
