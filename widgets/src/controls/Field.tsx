import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isNotebookKey } from "../shell/keys";
import "./forms.css";

interface Props {
  /** What is in force, as text. A checkbox is on at "True". */
  value: string;
  /** "lines" is text that wraps. */
  type: "checkbox" | "number" | "text" | "lines";
  /** Hands the kernel what was entered, and resolves once it has answered. */
  onEnter(text: string): Promise<unknown>;
  /** Leaves refused text in place to be mended, where it would be much to type again. */
  keepsRefused?: boolean;
  label?: string;
  name?: string;
  placeholder?: string;
  min?: number;
  max?: number;
}

/** An input that keeps what is typed until the kernel answers, then shows what is in force. */
export function Field({ value, type, onEnter, keepsRefused, label, ...rest }: Props) {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [answers, setAnswers] = useState(0);
  // Set while there is typing to hand in. It goes where it was bound when the typing began.
  const typingFor = useRef<Props["onEnter"] | null>(null);
  const isSwitch = type === "checkbox";
  const showValue = () => setAnswers((count) => count + 1);
  useLayoutEffect(() => {
    if (!field.current || typingFor.current) return;
    field.current.value = value;
    field.current.checked = value === "True";
  }, [value, answers]);
  function onInput(): void {
    typingFor.current ??= onEnter;
  }
  async function onChange(): Promise<void> {
    const enter = typingFor.current ?? onEnter;
    const switched = field.current?.checked ? "True" : "False";
    typingFor.current = null;
    await enter(isSwitch ? switched : (field.current?.value ?? ""));
    if (!keepsRefused) showValue();
  }
  // Typing that ends where it began fires no change.
  function onBlur(): void {
    if (!typingFor.current) return;
    typingFor.current = null;
    if (!keepsRefused) showValue();
  }
  if (type === "lines") {
    const handIn = () => typingFor.current && onChange();
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || event.isComposing || isNotebookKey(event)) return;
      event.preventDefault();
      handIn();
    };
    const handlers = { onInput, onChange: handIn, onBlur, onKeyDown };
    return <textarea ref={field} class="dl-field" aria-label={label} {...handlers} {...rest} />;
  }
  return (
    <input
      ref={field}
      type={type as "text"}
      class={isSwitch ? "dl-switch" : "dl-field"}
      placeholder={isSwitch ? undefined : "none"}
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      {...{ onInput, onChange, onBlur }}
      {...rest}
    />
  );
}
