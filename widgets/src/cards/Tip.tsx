import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useArt } from "../board/art";
import { useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import { pileName } from "./Pile";
import { movesWith, named } from "./picking";
import type { NextCard, Pile } from "./types";

/** The odds can take a second or two, so a pointer that only passes does not ask for them. */
const SETTLE_MS = 200;
const MOST_ROWS = 8;
const MOST_NAMES = 40;
const GAP = 8;

function few(names: string[]): string {
  const more = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function NextOdds({ pile, odds }: { pile: Pile; odds: NextCard | null }) {
  const rest = odds?.rows.slice(MOST_ROWS).flatMap(({ cards }) => cards) ?? [];
  const who = odds?.seat === "spectator" ? "a spectator" : odds?.seat;
  return (
    <>
      <h4 class="dl-heading">
        {pileName(pile)}: the next card{" "}
        {odds && (
          <span class="dl-odds-exact">{odds.basis === "exact" ? "exact" : "estimated"}</span>
        )}
      </h4>
      {odds?.rows.slice(0, MOST_ROWS).map(({ cards, value, percent, fraction }) => (
        <p key={percent} class="dl-next-card" style={{ "--dl-share": value }}>
          <span>{few(cards)}</span>
          <span>
            {cards.length > 1 && <span class="dl-soft">each </span>}
            <b>{percent}</b> {odds.basis === "exact" && <span class="dl-soft">{fraction}</span>}
          </span>
        </p>
      ))}
      {rest.length > 0 && <p class="dl-soft">Less likely: {few(rest)}</p>}
      <p class="dl-soft">
        {!odds
          ? "Counting…"
          : !odds.rows.length
            ? "No card is left."
            : who &&
              who !== "designer" &&
              `From what ${who} knows${odds.basis === "exact" ? "" : `, and ${odds.basis}`}.`}
      </p>
    </>
  );
}

/** What is pointed at, at length: a card large enough to read, a deck's odds, or a pile's cards. */
export function Tip() {
  const link = useLink();
  const art = useArt();
  const { tip: pointed, cards: picked } = usePointing().now;
  // Widgets on one match share what is pointed at, but a tip shows in one.
  const tip = pointed?.link === link ? pointed : null;
  const box = useRef<HTMLDivElement>(null);
  const [answer, setAnswer] = useState<[string, NextCard | null] | null>(null);
  const asks = tip && !tip.card && tip.pile.drawn_from && link.allows("next card");
  const [key, stamp] = [asks ? tip.pile.key : null, link.stamp];
  const question = `${stamp} ${key}`;
  const odds = answer?.[0] === question ? answer[1] : null;
  useEffect(() => {
    if (!key || odds) return;
    const ask = async () =>
      setAnswer([question, await link.send("next card", { pile: key }, stamp)]);
    const timer = setTimeout(ask, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [link, key, stamp, question, odds]);
  useLayoutEffect(() => {
    const [own, stage] = [box.current, box.current?.offsetParent?.getBoundingClientRect()];
    const at = tip?.anchor.getBoundingClientRect();
    if (!own || !stage || !at) return;
    const within = (start: number, room: number) => `${Math.max(0, Math.min(start, room))}px`;
    const [width, height] = [own.offsetWidth, own.offsetHeight];
    const above = at.top - stage.top - height - GAP;
    const fitsBelow = at.bottom + GAP + height <= stage.bottom;
    const [x, right] = [at.left - stage.left, at.right - stage.left + GAP];
    const beside = right + width <= stage.width ? right : x - width - GAP;
    const centred = x + (at.width - width) / 2;
    own.style.left = within(above >= 0 || fitsBelow ? centred : beside, stage.width - width);
    const below = fitsBelow ? at.bottom - stage.top + GAP : at.top - stage.top;
    own.style.top = within(above >= 0 ? above : below, stage.height - height);
    own.style.marginTop = `${own.offsetParent?.scrollTop}px`;
  });
  if (!tip?.anchor.isConnected) return null;
  const { pile, card, anchor } = tip;
  if (card) {
    // It would hide where a picked card can go, and a playing card needs no second look.
    const aims = picked.length && movesWith(link, picked).some((m) => m.target || m.player);
    if (aims || anchor.dataset.carried || (!card.words.includes(". ") && card.name.length < 4))
      return null;
    const uses = named(movesWith(link, [{ pile: pile.key, name: card.name, at: 0 }]));
    return (
      <div ref={box} class="dl-card-tip" data-tip="card">
        <img src={art(`card ${card.name}`)} alt="" />
        {uses && <p class="dl-card-uses">{uses}</p>}
      </div>
    );
  }
  const names = pile.cards.map(({ name, count }) => (count > 1 ? `${name} ×${count}` : name));
  if (!asks && (!names.length || pile.gone)) return null;
  return (
    <div ref={box} class="dl-card-tip" data-tip="pile" role="status">
      {asks ? <NextOdds pile={pile} odds={odds} /> : <p>{few(names.reverse())}</p>}
    </div>
  );
}
