import type { Check } from '../../../../answers/findings/finding.ts';
import type { AuditSubject } from '../survey.ts';

export const redirectChainLong: Check<AuditSubject> = {
  id: 'redirect_chain_long',
  severity: 'medium',
  run({ page, thresholds }) {
    if (page.redirects.length < thresholds.longRedirectChain) return null;
    return {
      title: `The target redirects ${page.redirects.length} times`,
      effect: 'Each hop costs visitors and crawlers a request, and some crawlers give up early.',
      fix: `Redirect straight to ${page.url}.`,
    };
  },
};
