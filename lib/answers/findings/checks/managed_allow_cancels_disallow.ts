import { starRules } from '../../../engine/robots/structure.ts';
import { isWithin, managedBlock } from '../../signals/cloudflare.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

export const managedAllowCancelsDisallow: Check<FileSubject> = {
  id: 'managed_allow_cancels_disallow',
  severity: 'high',
  run({ robots }) {
    const managed = managedBlock(robots);
    const rootRules = ((managed && starRules(robots)?.directives) || []).filter(({ value }) => value === '/');
    const allow = rootRules.find(({ key, line }) => key === 'allow' && isWithin(managed, line));
    const disallows = rootRules.filter(({ key, line }) => key === 'disallow' && !isWithin(managed, line));
    if (!allow || !disallows[0]) return null;
    return {
      title: 'Cloudflare’s “Allow: /” cancels the site’s “Disallow: /”',
      effect: `The two * groups merge, and Allow wins the tie with line ${disallows[0].line}. The site is open to crawlers, though its own file closes it.`,
      fix: 'Switch off managed robots.txt in Cloudflare, or write “Disallow: /*”, which is longer and so wins.',
      lines: linesOf([allow, ...disallows]),
    };
  },
};
