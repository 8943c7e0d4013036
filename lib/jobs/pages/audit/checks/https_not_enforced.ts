import type { Check } from '../../../../answers/findings/finding.ts';
import type { AuditSubject } from '../survey.ts';

export const httpsNotEnforced: Check<AuditSubject> = {
  id: 'https_not_enforced',
  severity: 'high',
  run({ hasHttps, plainHttpUrl }) {
    if (hasHttps === false || !plainHttpUrl) return null;
    return {
      title: 'http does not redirect to https',
      effect: `${plainHttpUrl} answers without encryption, so crawlers may index two copies of each page.`,
      fix: 'Redirect every http URL to the same URL on https with a 301.',
    };
  },
};
