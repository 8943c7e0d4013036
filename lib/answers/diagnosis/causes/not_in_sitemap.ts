import { count } from '../../../base/text/phrases.ts';
import type { CauseCheck } from '../types.ts';

export const notInSitemap: CauseCheck = {
  id: 'not_in_sitemap',
  step: 'indexing',
  isOnRequest: true,
  needsContent: true,
  find({ evidence, skip }) {
    if (!evidence?.full || evidence.full.sitemap.isListed) return null;
    const { files, problem } = evidence.full.sitemap;
    if (problem) return skip(`Not every sitemap was read: ${problem}.`);
    return {
      effect: 'note',
      title: 'It is in no sitemap',
      text: `${files === 0 ? 'robots.txt names no sitemap, and there is no /sitemap.xml.' : `${count(files, 'sitemap')} of the site did not list it.`} That excludes nothing, but crawlers must find it by a link.`,
      evidence: [],
      fix: 'List it in a sitemap, if it should be found.',
    };
  },
};
