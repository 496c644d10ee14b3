const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M7 5v14l12-7z",
  pause: "M8 5v14M16 5v14",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  close: "M6 6l12 12M18 6L6 18",
  die: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.01M12 12h.01M15.5 15.5h.01",
  cards: "M10 3h8a2 2 0 012 2v11a2 2 0 01-2 2h-8a2 2 0 01-2-2V5a2 2 0 012-2zM4 8v11a3 3 0 003 3h8",
  branch: "M6 4v5a5 5 0 005 5h8M15 10l4 4-4 4",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  erase: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
  pointer: "M6 4l13 8-6 1.5-3 6z",
  comment: "M4 5h16v11h-9l-4 4v-4H4z",
  more: "M5 12h.5M12 12h.5M19 12h.5",
  heat: "M4 4h16v16H4zM4 12h16M12 4v16",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="dl-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
