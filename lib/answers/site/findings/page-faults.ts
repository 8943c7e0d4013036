import { groupBy } from '../../../base/text/group-by.ts';
import { inSentence } from '../../diagnosis/summary.ts';
import type { JudgedPages, SiteFinding, UrlDetail } from '../finding.ts';
import { findingFor, pagesAt } from '../finding.ts';
import { platformFixesFor } from '../platform-fixes.ts';

/** Other findings tell of these, or they need no fix. */
const ROUTINE = [
  'not_in_sitemap',
  'canonical_drops_tracking',
  'followed_redirect',
  'arrived_by_redirect',
  'resources_blocked',
];

/** What is wrong with pages that keep their place. Each cause is one finding, wherever it stands. */
export function pageFaults(site: JudgedPages): SiteFinding[] {
  const found = site.standings.flatMap(({ role, fault, page }) =>
    role === 'page' && !fault
      ? page.diagnosis.causes.flatMap((cause) =>
          cause.effect !== 'unconfirmed' && !ROUTINE.includes(cause.code) ? { cause, url: page.url } : [],
        )
      : [],
  );
  if (found.length === 0) return [];
  const settingFor = platformFixesFor(site);
  return [...groupBy(found, ({ cause }) => `${cause.code} ${cause.effect}`).values()].flatMap((group) => {
    const [
      {
        cause: { id, effect, title, text, fix },
      },
    ] = group;
    const entries = group.map(({ url, cause }): UrlDetail => [url, cause.evidence.slice(0, 2).join(' | ')]);
    return findingFor(effect === 'note' ? 'page_note' : 'pages_at_risk', entries, (amount, pattern) => ({
      severity: effect === 'note' ? 'low' : 'medium',
      cause: id,
      title: `${pagesAt(amount, pattern)}: ${inSentence(title)}`,
      effect: text,
      fix: `${fix} ${settingFor(id, false)}`.trim(),
    }));
  });
}
