import type { Check } from '../../../../answers/findings/finding.ts';
import type { AuditSubject } from '../survey.ts';

export const hostCanonicalisation: Check<AuditSubject> = {
  id: 'host_canonicalisation',
  severity: 'medium',
  run({ page, otherHostUrl }) {
    if (!otherHostUrl) return null;
    return {
      title: 'The site answers both with and without www',
      effect: `${page.url} and ${otherHostUrl} both answer 200, which splits links and crawling between two copies.`,
      fix: 'Choose one host, and redirect the other to it with a 301.',
    };
  },
};
