import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Made } from "../engine/types";
import { Copyable } from "./Copyable";

/** A page is not told whether a download was allowed, so it always offers another way. */
export function Arrived({ file }: { file: Made }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="arrived" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{file.name} is made. Did no download arrive? Copy it from here</summary>
      {isOpen && <Contents file={file} />}
    </details>
  );
}

function Contents({ file: { name, bytes } }: { file: Made }): VNode {
  if (name.endsWith(".png")) return <Picture bytes={bytes} type="image/png" alt={name} />;
  if (name.endsWith(".tif")) return <p>This is not text. The same layer as .asc is.</p>;
  return <Copyable label={`The text of ${name}`} text={new TextDecoder().decode(bytes)} />;
}

export function Picture(props: { bytes: Made["bytes"]; type: string; alt: string }): VNode {
  const { bytes, type, alt } = props;
  const source = useMemo(() => URL.createObjectURL(new Blob([bytes], { type })), [bytes]);
  useEffect(() => () => URL.revokeObjectURL(source), [source]);
  return <img class="picture" src={source} alt={alt} />;
}
