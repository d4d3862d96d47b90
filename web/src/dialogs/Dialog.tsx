import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../parts/Button";
import { dialog } from "../state";

interface Props {
  title: string;
  isWide?: boolean;
  close?: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, isWide, close = closeDialog, children }: Props): VNode {
  const [element, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const opened = element.current;
    opened?.showModal();
    // This gives the focus back.
    return () => opened?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={isWide ? "wide" : ""}
      aria-labelledby={id}
      onCancel={close}
      onPointerDown={(event) => event.target === element.current && close()}
    >
      <div class="heading">
        <h2 id={id}>{title}</h2>
        <Button icon="close" label="Close" isBare run={close} />
      </div>
      <div class="contents" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}

export function closeDialog(): void {
  dialog.value = undefined;
}
