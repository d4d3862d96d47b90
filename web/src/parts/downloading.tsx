import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { complain } from "../actions";
import type { Made } from "../engine/types";
import { download } from "../files";
import { call } from "../state";
import { Arrived } from "./Arrived";
import { Button } from "./Button";

export function Making({ percent, made, stop }: Downloading): VNode {
  return (
    <div class="making" aria-live="polite">
      {percent !== undefined && (
        <p class="row">
          <progress aria-label="Making the file" value={percent} max={100} />
          <Button label="Stop" run={stop} />
        </p>
      )}
      {made && <Arrived key={made} file={made} />}
    </div>
  );
}

interface Downloading {
  percent?: number;
  made?: Made;
  make: (name: string) => void;
  stop: () => void;
}

export function useDownload(): Downloading {
  const [state, setState] = useState<{ percent?: number; made?: Made }>({});
  const latest = useRef(0);
  const stop = (): void => {
    latest.current++;
    setState({});
  };
  const work = async (name: string, own: number): Promise<void> => {
    await call("begin_download", name);
    while (latest.current === own) {
      const progress = await call("continue_download");
      if (latest.current !== own) return;
      if ("Percent" in progress) setState({ percent: progress.Percent });
      else {
        download({ name, bytes: progress.Done });
        return setState({ made: { name, bytes: progress.Done } });
      }
    }
  };
  useEffect(() => () => void latest.current++, []);
  const make = (name: string): void => {
    work(name, ++latest.current).catch((cause: unknown) => [stop(), complain(cause)]);
  };
  return { ...state, make, stop };
}
