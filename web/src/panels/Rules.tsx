import type { VNode } from "preact";
import type { Sentence } from "../engine/types";
import { known, outline } from "../state";

export function Rules(): VNode {
  const [preface, ...sections] = known(outline).rules;
  return (
    <div class="prose">
      {preface?.sentences.map((sentence) => (
        <p>{sentence.text}</p>
      ))}
      {sections.map(({ heading, sentences }) => (
        <>
          <h2>{heading}</h2>
          <ul>{sentences.map(item)}</ul>
        </>
      ))}
    </div>
  );
}

function item({ text, is_changed, others }: Sentence): VNode {
  return (
    <li>
      {is_changed ? <mark>! {text}</mark> : text}
      {others.map((other) => (
        <small>{other}</small>
      ))}
    </li>
  );
}
