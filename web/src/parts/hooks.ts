import { useEffect, useState } from "preact/hooks";

/** The latest answer to a question, which is asked again when `inputs` change. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): T | Error | undefined {
  const [answer, setAnswer] = useState<T | Error>();
  useEffect(() => {
    let isWanted = true;
    const take = (value: T | Error): void => void (isWanted && setAnswer(value));
    ask().then(take, take);
    return () => void (isWanted = false);
  }, inputs);
  return answer;
}

export function useList<T>(ask: () => Promise<T[]>, inputs: unknown[]): T[] {
  const answer = useAnswer(ask, inputs);
  return Array.isArray(answer) ? answer : [];
}
