// Stacks of tokens. The kernel says where each lies on its place.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useArt } from "../art";
import { type Geometry, SIDE } from "../geometry";
import type { Position, Stack } from "../types";
import type { LayerProps } from "./registry";
import "./Stacks.css";

const STEP_MS = 130;
const LEAP_MS = 380;
// Past this, as after a jump through the timeline, tokens just appear.
const MOST_FLIGHTS = 12;

/** Some tokens on their way: the stack that they left, the one that they join, and the stops. */
interface Flight {
  from: Stack;
  to: Stack;
  path: string[];
  isNew: boolean;
}

const sort = ({ name, owner }: Stack) => JSON.stringify([name, owner]);
const identity = (stack: Stack) => `${sort(stack)} ${stack.square}`;

function changes(stacks: Stack[], others: Stack[]): Map<Stack, number> {
  const counts = new Map(others.map((stack) => [identity(stack), stack.count]));
  const more = stacks.map((s) => [s, s.count - (counts.get(identity(s)) ?? 0)] as const);
  return new Map(more.filter(([, by]) => by > 0));
}

/** The latest step's trips, if they explain the change. Else what left is paired with what came. */
function flights(before: Position, after: Position): Flight[] {
  const [left, came] = [changes(before.tokens, after.tokens), changes(after.tokens, before.tokens)];
  const found: Flight[] = [];
  for (const [to, by] of came) {
    const trip = after.trips.find(
      ({ name, owner, path }) =>
        name === to.name && owner === to.owner && path.at(-1) === to.square,
    );
    const sources = [...left].filter(([from]) => sort(from) === sort(to));
    const told = sources.find(([from]) => from.square === trip?.path[0]);
    const [from] = told ?? sources.find(([, fewer]) => fewer === by) ?? [];
    if (!from) continue;
    const path = told && trip ? trip.path : [from.square, to.square];
    found.push({ from, to, path, isNew: by === to.count });
  }
  return found.length > MOST_FLIGHTS ? [] : found;
}

function placed(geometry: Geometry, square: string, { x, y, size }: Stack, unit = ""): string {
  const within = `translate(${x}${unit}, ${y}${unit}) scale(${size / SIDE})`;
  return `${geometry.place(square, unit)} ${within}`;
}

function fly(group: Element, geometry: Geometry, flight: Flight, index: number): void {
  const { from, to, path, isNew } = flight;
  const legs = path.slice(1).map((square, leg) => {
    const [a, b] = [geometry.centre(path[leg] ?? square), geometry.centre(square)];
    return Math.hypot(a.x - b.x, a.y - b.y) < 1.5 * SIDE && path.length > 2 ? STEP_MS : LEAP_MS;
  });
  const duration = legs.reduce((sum, leg) => sum + leg, 0);
  const frames = path.map((square, stop) => ({
    transform: placed(geometry, square, stop ? to : from, "px"),
    offset: legs.slice(0, stop).reduce((sum, leg) => sum + leg, 0) / duration,
    easing: "ease-in-out",
    opacity: 1,
  }));
  group.querySelector(`[data-flight="${index}"]`)?.animate(frames, duration);
  const landed = group.querySelector(`[data-stack="${CSS.escape(identity(to))}"]`);
  if (isNew) landed?.animate({ opacity: [0, 0] }, duration);
}

function Drawing({ stack }: { stack: Stack }) {
  const [text, x, y, size, ink] = stack.numeral ?? [];
  return (
    <>
      <image href={useArt()(stack.art)} width={SIDE} height={SIDE} />
      {text && (
        <text class="dl-count" x={x} y={y} font-size={size} fill={ink}>
          {text}
        </text>
      )}
    </>
  );
}

const single = (stack: Stack): Stack => ({ ...stack, art: stack.single, numeral: null });

export function Stacks({ geometry, position, hand }: LayerProps) {
  const group = useRef<SVGGElement>(null);
  const previous = useRef({ position, hand });
  const flying = useMemo(() => {
    const { position: before, hand: last } = previous.current;
    const dropped = last?.carried ? last.selected : null;
    const drop = last?.carried && geometry.at(last.carried);
    // What was dragged has come as far as where it was dropped.
    return flights(before, position)
      .map((flight) => {
        const reached = flight.path[0] === dropped && drop ? flight.path.indexOf(drop) : 0;
        return { ...flight, path: flight.path.slice(Math.max(reached, 0)) };
      })
      .filter(({ path }) => path.length > 1);
  }, [position]);
  previous.current = { position, hand };

  useLayoutEffect(() => {
    if (!group.current || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const moving of group.current.getAnimations({ subtree: true })) moving.cancel();
    for (const [index, flight] of flying.entries()) fly(group.current, geometry, flight, index);
  }, [flying]);

  const lifted = hand?.carried ? hand.stackOn(hand.selected) : undefined;
  const starts = hand?.selected ? new Set() : hand?.origins;
  return (
    <g ref={group}>
      {position.tokens.map((stack) => (
        <g
          key={identity(stack)}
          data-stack={identity(stack)}
          data-tokens={stack.square}
          transform={placed(geometry, stack.square, stack)}
          opacity={stack === lifted ? 0.4 : 1}
        >
          {stack.owner === position.player && starts?.has(stack.square) && (
            <circle class="dl-movable" cx={50} cy={50} r={49} />
          )}
          <Drawing stack={stack} />
        </g>
      ))}
      {flying.map(({ to, isNew }, index) => (
        <g key={identity(to)} data-flight={index} opacity={0}>
          <Drawing stack={isNew ? to : single(to)} />
        </g>
      ))}
      {lifted && hand?.carried && (
        <g transform={`translate(${hand.carried.x - SIDE / 2} ${hand.carried.y - SIDE / 2})`}>
          <Drawing stack={single(lifted)} />
        </g>
      )}
    </g>
  );
}
