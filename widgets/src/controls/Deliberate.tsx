import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import "./controls.css";

const ARMS_AFTER_MS = 1100;

interface Props {
  onPress(): void;
  children: ComponentChildren;
  primary?: boolean;
}

/**
 * A button that shows a secret. It works only once it has been on show for a moment, and a press
 * before then starts the wait again, so a run of clicks or keys meant for something else never
 * gets through. It is no home for lost focus.
 */
export function Deliberate({ onPress, children, primary }: Props) {
  const [armed, setArmed] = useState(false);
  const [slips, setSlips] = useState(0);
  const begunEarly = useRef(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMS_AFTER_MS);
    return () => clearTimeout(timer);
  }, [slips]);

  function begin(): void {
    begunEarly.current = !armed;
    if (!armed) setSlips(slips + 1);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== " ") return;
    if (event.repeat) event.preventDefault();
    else begin();
  }

  function onClick(event: MouseEvent): void {
    if (armed && !begunEarly.current && event.detail < 2) onPress();
    begunEarly.current = false;
  }

  return (
    <button
      type="button"
      class="dl-button"
      data-look={primary ? "primary" : undefined}
      aria-disabled={!armed}
      onPointerDown={begin}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
