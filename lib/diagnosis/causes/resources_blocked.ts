import { isKnownToRender } from '../../crawlers/purposes.ts';
import { disallowedAmong } from '../targets.ts';
import type { CauseCheck } from '../types.ts';

export const resourcesBlocked: CauseCheck = {
  id: 'resources_blocked',
  step: 'resources',
  needsContent: true,
  find(subject) {
    const { page, crawler, snapshot, verdict, verdictFor } = subject;
    // A crawler that may not fetch the page never gets as far as these.
    const resources = verdict.outcome === 'allowed' ? (page.document?.resources ?? []) : [];
    const evidence = disallowedAmong(
      resources.map(({ url }) => url),
      subject,
      'resource',
    );
    if (evidence.length === 0) return null;
    // What a page sends to other sites is mostly analytics.
    const mayMatter = resources.some(
      ({ url, kind }) =>
        (kind !== 'data' || url.startsWith(`${snapshot.origin}/`)) &&
        verdictFor(url)?.rule?.kind === 'disallow',
    );
    return {
      effect: mayMatter && isKnownToRender(crawler) ? 'at_risk' : 'note',
      title: 'It loads resources that are disallowed',
      text: isKnownToRender(crawler)
        ? `${crawler.token} renders the page without them, so it may miss content or layout that depends on them.`
        : `${crawler.token} is not known to render pages, so it may never ask for them.`,
      evidence,
      fix: 'Allow those that the content or layout needs.',
    };
  },
};
