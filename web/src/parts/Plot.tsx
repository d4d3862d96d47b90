// Lines over ticks, drawn by uPlot.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import type { Ink } from "../engine/types";
import { isDark } from "../state";

type Values = (number | undefined)[];

export interface PlotLine {
  name: string;
  ink: Ink;
  values: Values;
  /** Drawn faintly behind it. */
  before?: Values;
  band?: [Values, Values];
}

const DASHES = [[], [], [7, 3], [2, 3], [10, 3, 2, 3], [4, 4], [12, 4]];
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

export function colourOf(ink: Ink): string {
  return isDark.value ? ink.on_dark : ink.on_light;
}

export function Plot({ ticks, lines }: { ticks: number[]; lines: PlotLine[] }): VNode {
  const [box, plot] = [useRef<HTMLDivElement>(null), useRef<uPlot>(null)];
  const [pointed, point] = useState<number>();
  const columns = lines.flatMap((it) => [it.before, it.band?.[0], it.band?.[1], it.values]);
  const data = columns.map((values) => ticks.map((_, row) => values?.[row] ?? null));
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const size = (): Size => ({ width: element.clientWidth, height: element.clientHeight });
    const made = (plot.current = new uPlot(options(lines, size(), point), [[]], element));
    const observer = new ResizeObserver(() => made.setSize(size()));
    observer.observe(element);
    return () => [observer.disconnect(), made.destroy()];
  }, [lines.map((line) => colourOf(line.ink)).join(), isDark.value]);
  useLayoutEffect(() => plot.current?.setData([ticks, ...data]), [ticks, lines, isDark.value]);
  const valueOf = ({ values }: PlotLine): string => {
    const value = pointed === undefined ? undefined : values[pointed];
    return value === undefined ? "" : `=${Number(value.toPrecision(6))}`;
  };
  return (
    <figure class="plot">
      <figcaption>
        {lines.map((line, place) => (
          <span>
            <svg viewBox="0 0 20 4" aria-hidden="true">
              <path
                d="M0 2h20"
                stroke={colourOf(line.ink)}
                stroke-dasharray={DASHES[place]?.join()}
              />
            </svg>
            {line.name + valueOf(line)}
          </span>
        ))}
        {pointed !== undefined && <span>t={ticks[pointed]}</span>}
      </figcaption>
      <div ref={box} role="img" aria-label={`${lines.map((it) => it.name).join(", ")} over time`} />
    </figure>
  );
}

type Size = Pick<uPlot.Options, "width" | "height">;

// Each line is four series: the run before, the edges of its band, and itself.
function options(lines: PlotLine[], size: Size, point: (row?: number) => void): uPlot.Options {
  const style = getComputedStyle(document.documentElement);
  const [stroke, faint] = ["--quiet", "--line"].map((name) => style.getPropertyValue(name));
  const axis: uPlot.Axis = {
    stroke,
    font: "11px system-ui, sans-serif",
    grid: { stroke: faint, width: 1 },
    ticks: { show: false },
    gap: 4,
    values: (_, marks) => marks.map((mark) => SHORT.format(mark)),
  };
  const series = lines.flatMap(({ ink }, place): uPlot.Series[] => [
    { stroke: `${colourOf(ink)}50`, width: 1.5 },
    { width: 0 },
    { width: 0 },
    { stroke: colourOf(ink), width: 2, dash: DASHES[place] },
  ]);
  const band = ({ ink }: PlotLine, place: number): uPlot.Band => ({
    series: [4 * place + 3, 4 * place + 2],
    fill: `${colourOf(ink)}30`,
  });
  return {
    ...size,
    padding: [6, 14, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    scales: { x: { time: false }, y: { range: (_, low, high) => range(low, high) } },
    axes: [
      { ...axis, size: 20, space: 60 },
      { ...axis, size: 44, space: 24 },
    ],
    series: [{}, ...series.map((it) => ({ ...it, points: { show: false } }))],
    bands: lines.map(band),
    hooks: { setCursor: [(plot) => point(plot.cursor.idx ?? undefined)] },
  };
}

// It holds 0, unless that would flatten the lines.
function range(low: number | null, high: number | null): uPlot.Range.MinMax {
  if (low === null || high === null || (low === 0 && high === 0)) return [0, 1];
  const share = (high - low) / Math.max(high, -low);
  if (share > 1e-6 && share < 0.05) return uPlot.rangeNum(low, high, 0.1, true);
  return uPlot.rangeNum(Math.min(low, 0), Math.max(high, 0), 0.05, true);
}
