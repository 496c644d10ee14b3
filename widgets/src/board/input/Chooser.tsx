import { useLayoutEffect, useRef } from "preact/hooks";
import { AttackOdds } from "../../beliefs/AttackOdds";
import { Button } from "../../controls/Button";
import { ARROW_STEPS } from "../../shell/keys";
import { useLink } from "../../shell/link";
import { usePointing } from "../../shell/pointing";
import { useArt } from "../art";
import type { Geometry } from "../geometry";
import type { Move } from "../types";
import type { Hand } from "./hand";

/** Asks which move was meant, where one gesture fits several. */
export function Chooser({ geometry, hand }: { geometry: Geometry; hand: Hand }) {
  const art = useArt();
  const link = useLink();
  const pointing = usePointing();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.querySelector("button")?.focus({ preventScroll: true }), []);
  const [first] = hand.choices;
  const target = first?.target ?? "";
  const { x, y } = geometry.percent(target);
  // Shifted by the same share of its own size, it stays inside the board.
  const over = { left: `${x}%`, top: `${y}%`, translate: `${-x}% ${-y}%` };
  // Paths are chosen by their arrows, and strikes by their target, so it keeps clear of those.
  const isAimed = hand.choices.some(({ via, remote, amount }) => via.length || remote || amount);

  // Where the moves differ only in a number, that is all that is asked.
  const stem = ({ text, amount }: Move) => amount !== undefined && text.replace(/ \S+$/, "");
  const isAmounts = !!first && hand.choices.every((m) => stem(m) && stem(m) === stem(first));
  const typed = useRef("");

  function type(digit: string, buttons: HTMLButtonElement[]): void {
    const find = (text: string) => buttons.find((b) => b.textContent?.startsWith(text));
    typed.current = find(typed.current + digit) ? typed.current + digit : digit;
    find(typed.current)?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROW_STEPS[event.key];
    const buttons = [...(box.current?.querySelectorAll("button") ?? [])];
    const index = buttons.indexOf(event.target as HTMLButtonElement);
    if (event.key === "Escape") hand.hold(null);
    else if (step) buttons.at((index + step) % buttons.length)?.focus();
    else if (isAmounts && /^\d$/.test(event.key)) type(event.key, buttons);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div class="dl-veil" aria-hidden="true" onClick={(e) => e.detail < 2 && hand.hold(null)} />
      <div
        ref={box}
        class="dl-chooser"
        role="dialog"
        aria-label="Choose a move"
        style={
          isAimed ? geometry.beside(target, first?.via.length && !first.remote ? 160 : 60) : over
        }
        onKeyDown={onKeyDown}
      >
        {isAmounts && (
          <div class="dl-amounts">
            <p>{stem(first)}: how many?</p>
            {[...hand.choices]
              .sort((a, b) => (a.amount ?? 0) - (b.amount ?? 0))
              .map((move) => (
                <Button
                  key={move.text}
                  onPress={() => hand.play(move)}
                  onPoint={(on) => pointing.atMove(link, on ? move : null)}
                >
                  {move.amount}
                </Button>
              ))}
          </div>
        )}
        {(isAmounts ? [] : hand.choices).map((move) => (
          <Button
            key={move.text}
            quiet={!!move.art}
            onPress={() => hand.play(move)}
            onPoint={(on) => pointing.atMove(link, on ? move : null)}
          >
            {move.art && <img src={art(move.art)} alt="" />}
            {move.words ?? move.text}
            {move.remote && link.part("beliefs") !== null && <AttackOdds action={move.text} />}
          </Button>
        ))}
      </div>
    </>
  );
}
