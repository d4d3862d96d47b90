import type { VNode } from "preact";

const ICONS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M7 5h2.5v14H7zM14.5 5H17v14h-2.5z",
  back: "M6 6v12M18 6l-8 6 8 6z",
  forward: "M18 6v12M6 6l8 6-8 6z",
  restart: "M5 12a7 7 0 1 0 2.5-5.4L5 9M5 4v5h5",
  dice: "M5 5h14v14H5zM9 9h.01M15 9h.01M12 12h.01M9 15h.01M15 15h.01",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "m15 5 5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  zoomIn: "M11 4a7 7 0 1 0 .01 0M16 16l5 5M11 8v6M8 11h6",
  zoomOut: "M11 4a7 7 0 1 0 .01 0M16 16l5 5M8 11h6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  move: "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5",
  erase: "M8 20l-5-5L14 4l7 7-9 9zM8.5 9.5l7 7M12 20h9",
  follow: "M12 6a6 6 0 1 0 .01 0M12 2v5M12 17v5M2 12h5M17 12h5",
  stamp: "M4 20h16M5 17v-4h5V9a3.2 3.2 0 1 1 4 0v4h5v4z",
  select: "M4 8V4h4M11 4h2M16 4h4v4M20 11v2M20 16v4h-4M13 20h-2M8 20H4v-4M4 13v-2",
  layers: "m12 4 9 5-9 5-9-5zM3 14l9 5 9-5",
  branches: "M7 4v16M7 15c0-5 10-2 10-8V4",
  gallery: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  open: "M3 19V5h6l2 3h10v11z",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  link: "m9.5 14.5 5-5M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  help: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.4-2 3.1M12 19h.01",
  close: "m6 6 12 12M18 6 6 18",
};

interface Props {
  label: string;
  run: () => void;
  icon?: keyof typeof ICONS;
  /** Whether only the icon is seen. */
  isBare?: boolean;
  isPressed?: boolean;
  disabled?: boolean;
  class?: string;
}

export function Button({ label, run, icon, isBare, isPressed, ...rest }: Props): VNode {
  return (
    <button
      type="button"
      title={icon && label}
      aria-pressed={isPressed}
      onClick={() => run()}
      {...rest}
    >
      {icon && (
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      <span class={isBare ? "unseen" : "label"}>{label}</span>
    </button>
  );
}
