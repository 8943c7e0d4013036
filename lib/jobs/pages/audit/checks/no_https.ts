import type { Check } from '../../../../answers/findings/finding.ts';
import type { AuditSubject } from '../survey.ts';

export const noHttps: Check<AuditSubject> = {
  id: 'no_https',
  severity: 'high',
  run({ hasHttps, page }) {
    if (hasHttps !== false) return null;
    return {
      title: 'The site has no working https',
      effect: `${page.url} is served without encryption. Browsers show a warning, and search engines prefer https.`,
      fix: 'Serve the site over https with a valid certificate, and redirect http to it.',
    };
  },
};
