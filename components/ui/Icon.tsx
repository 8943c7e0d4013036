import type { JSX } from 'preact';

const RING = 'M8 14.25a6.25 6.25 0 1 0 0-12.5 6.25 6.25 0 0 0 0 12.5Z';

const PATHS = {
  check: 'm3.5 8.5 3 3 6-7',
  cross: 'm4.25 4.25 7.5 7.5m0-7.5-7.5 7.5',
  question: 'M5.5 5.75A2.5 2.5 0 1 1 9 8c-.65.35-1 .8-1 1.6M8 12.6v.01',
  exclaim: 'M8 3.25v6M8 12.6v.01',
  dash: 'M4.5 8h7',
  chevron: 'm6 3.5 4.5 4.5L6 12.5',
  arrow: 'M2.5 8h11M9.5 4l4 4-4 4',
  refresh: 'M13.5 8a5.5 5.5 0 1 1-1.7-3.97M13.25 1.75v3h-3',
  sliders:
    'M2 4.5h6.5m3.5 0h2M2 11.5h2m3.5 0H14M10.25 6.25a1.75 1.75 0 1 0 0-3.5 1.75 1.75 0 0 0 0 3.5ZM5.75 13.25a1.75 1.75 0 1 0 0-3.5 1.75 1.75 0 0 0 0 3.5Z',
  panel: 'M2.25 3.25h11.5v9.5H2.25ZM9.75 3.25v9.5',
  pause: 'M5.5 3.5v9m5-9v9',
  copy: 'M5.75 5.75h7.5v7.5h-7.5ZM10.25 3.5v-.75h-7.5v7.5h.75',
  download: 'M8 2.5v8M4.75 7.5 8 10.75l3.25-3.25M3 13.25h10',
  upload: 'M8 10.75v-8M4.75 5.75 8 2.5l3.25 3.25M3 13.25h10',
  open: 'M6.5 3.25H3.25v9.5h9.5V9.5M9.5 2.75h3.75V6.5M13 3 7.5 8.5',
  info: `${RING}M8 7.5V11M8 5.1v.01`,
  warning: 'M8 2.25 14.25 13.25H1.75ZM8 6.5v3M8 11.3v.01',
  globe: `${RING}M1.75 8h12.5M8 1.75c3.3 3.3 3.3 9.2 0 12.5-3.3-3.3-3.3-9.2 0-12.5Z`,
  done: `${RING}m-2.6-6.1 1.9 1.9 3.4-3.9`,
  undo: 'M5.5 3 2.5 6l3 3M2.75 6H10a3.5 3.5 0 0 1 0 7H7',
} as const;

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg
    class="icon"
    viewBox="0 0 16 16"
    fill="none"
    stroke="currentColor"
    stroke-width="1.5"
    stroke-linecap="round"
    stroke-linejoin="round"
    aria-hidden="true"
  >
    <path d={PATHS[name]} />
  </svg>
);
