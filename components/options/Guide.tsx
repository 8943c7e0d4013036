import type { JSX } from 'preact';
import { BADGE_COLOURS } from '../../lib/answers/report/badge.ts';
import { Disclosure } from '../ui/Disclosure.tsx';

const BADGES: [text: string, colour: keyof typeof BADGE_COLOURS, meaning: string][] = [
  ['✓', 'green', 'Allowed for every chosen crawler, and indexable.'],
  ['3', 'slate', 'This many of the other crawlers are blocked.'],
  ['✕', 'red', 'The primary crawler is blocked.'],
  ['404', 'red', 'The page answers with this error.'],
  ['NI', 'red', 'The page says noindex.'],
  ['C', 'amber', 'Its canonical is another URL.'],
  ['!', 'amber', 'robots.txt fails, or the page has another risk.'],
  ['✓', 'grey', 'Allowed, but part of the page was not seen.'],
  ['?', 'grey', 'Unconfirmed. The popup says why.'],
];

export const Guide = ({
  startsOpen,
  shortcut,
}: {
  startsOpen: boolean;
  shortcut: string | null;
}): JSX.Element => (
  <Disclosure kind="card guide" startsOpen={startsOpen} summary={<h2>Pin the icon, and read the badge</h2>}>
    <ol class="steps">
      <li>Click the puzzle piece in the toolbar.</li>
      <li>
        <strong>Pin Robots Inspector</strong>, or its badge stays hidden. In Firefox, that is under the gear
        beside its name.
      </li>
      <li>
        Open any site, and click the icon
        {shortcut && (
          <>
            {' '}
            or press <kbd>{shortcut}</kbd>
          </>
        )}{' '}
        for the reasons.
      </li>
    </ol>
    <ul class="badges">
      {BADGES.map(([text, colour, meaning]) => (
        <li key={meaning} class="row">
          <span class="badge" style={{ background: BADGE_COLOURS[colour] }}>
            {text}
          </span>
          {meaning}
        </li>
      ))}
    </ul>
  </Disclosure>
);
