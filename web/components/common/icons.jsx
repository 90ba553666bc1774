const PATHS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  play: "M7 4.5v15L19.5 12z",
  pause: "M8 5v14M16 5v14",
  forward: "M6 5.5v13l9-6.5zM19 5v14",
  back: "M18 5.5v13L9 12zM5 5v14",
  rewind: "M12 6v12l-8-6zM21 6v12l-8-6z",
  plus: "M12 5v14M5 12h14",
  cross: "M6 6l12 12M18 6 6 18",
  check: "m5 12.5 5 5L19 7",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  photo: "M3 5h18v14H3zM3 16l5-5 4 4 3-3 6 6M16 9h.01",
  light:
    "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5",
  dark: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
  down: "m7 10 5 5 5-5",
  spray: "M5 11h7v10H5zM7 11V7h3v4M14 6h.01M17 3.5h.01M17 8h.01M20 6h.01M20.5 10.5h.01M20.5 2h.01",
  erase: "M9 20 4 15 14 5l7 7-8 8zM9 20h11M8.5 10.5l7 7",
  stop: "M6 6h12v12H6z",
  code: "m8 7-5 5 5 5M16 7l5 5-5 5",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  indentMore: "M4 12h12M12 8l4 4-4 4M20 6v12",
  indentLess: "M20 12H8M12 8l-4 4 4 4M4 6v12",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  share: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20a7.5 6 0 0 1 15 0",
  newPerson: "M9 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M2 20a7 6 0 0 1 14 0M19.5 7v6M16.5 10h6",
  projector: "M3 4h18M5 4v11h14V4M12 15v3l-4 3M12 18l4 3",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 14h10v7H7z",
  outside: "M14 4h6v6M20 4l-9 9M10 6H4v14h14v-6",
  warning: "M12 4 2.5 20h19zM12 10v4M12 17h.01",
  next: "M5 12h14M13 6l6 6-6 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{name: IconName}} props */
export function Icon({ name }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
