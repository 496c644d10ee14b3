import { Button } from "../controls/Button";
import { Deliberate } from "../controls/Deliberate";

interface Props {
  /** Whose secrets the change would show. */
  warning: string;
  onConfirm(): void;
  onCancel(): void;
}

/** The second press that a change of seats takes, so that a slip cannot spoil a game. */
export function Confirm({ warning, onConfirm, onCancel }: Props) {
  return (
    <>
      <Deliberate key={warning} onPress={onConfirm}>
        {warning}
      </Deliberate>
      <Button quiet icon="close" label="Keep this seat" onPress={onCancel} />
    </>
  );
}
