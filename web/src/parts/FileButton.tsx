import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { withFiles } from "../files";
import { Button } from "./Button";

interface Props {
  label: string;
  multiple?: boolean;
  use: (names: [string, ...string[]]) => void;
}

// It has no `accept`, since an iPad then greys out every kind of file that it does not know.
export function FileButton({ label, multiple, use }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  const take = (picker: HTMLInputElement): void => {
    withFiles([...(picker.files ?? [])], use);
    picker.value = "";
  };
  return (
    <>
      <Button icon="open" label={label} run={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple={multiple}
        hidden
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
