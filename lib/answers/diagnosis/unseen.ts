import { describeProblem } from '../../net/fetch/failure-wording.ts';
import { describeFirewall, firewallOf } from '../../net/fetch/firewalls.ts';
import { hasFailed } from '../../net/snapshot/snapshot.ts';
import { reasonText } from '../../net/snapshot/verdict-wording.ts';
import { resolveIndexing } from '../signals/indexing.ts';
import { readPageRules } from '../signals/page-rules.ts';
import { type Diagnosis, STEPS, type Step, type Subject } from './types.ts';

type Unchecked = Diagnosis['unchecked'];

const unseen = (id: string, reason: string, ...steps: Step[]): Unchecked =>
  steps.map((step) => ({ id, step, reason }));

function unseenFile({ snapshot, verdict }: Omit<Subject, 'skip'>): Unchecked {
  const firewall = firewallOf(snapshot);
  if (firewall)
    return unseen('robots', `${describeFirewall(firewall)} the request for robots.txt.`, 'robots');
  return verdict.outcome === 'unconfirmed' || hasFailed(snapshot)
    ? unseen('robots', `${reasonText(verdict)}.`, 'robots')
    : [];
}

function unseenPage({
  page,
  reply,
  wall,
  leaving,
  evidence,
  crawler,
  now,
}: Omit<Subject, 'skip'>): Unchecked {
  if (leaving.length > 0) return [];
  if (!page.response && !page.document) {
    const why = wall
      ? 'was not seen'
      : reply
        ? `was not read: ${describeProblem(reply)}`
        : evidence
          ? 'was not fetched, since robots.txt does not allow it'
          : 'was not looked at';
    return unseen('page', `The page itself ${why}.`, ...STEPS.slice(1));
  }
  if (reply?.failure)
    return unseen('page', `The request without cookies failed: ${describeProblem(reply)}.`, 'status');
  if (!page.response)
    return unseen(
      'headers',
      'The page’s headers were not seen, and could hold a noindex.',
      'status',
      'indexing',
    );
  if (!page.document)
    return unseen('tags', 'The page’s tags were not read, and could hold a noindex.', ...STEPS.slice(2));
  return resolveIndexing(page, readPageRules(page, [crawler.token]), crawler, now).state === 'unconfirmed'
    ? unseen(
        'headers',
        'This browser joins repeated headers, so a noindex that seems to be for another crawler may apply to all.',
        'indexing',
      )
    : [];
}

/** The steps that could hide a cause, because part of what decides them was not seen. */
export const unseenSteps = (subject: Omit<Subject, 'skip'>): Unchecked => [
  ...unseenFile(subject),
  ...unseenPage(subject),
];
