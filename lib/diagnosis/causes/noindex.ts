import { isSuccess } from '../../fetch/resource.ts';
import { noindexRules, rulesFor } from '../../signals/indexing.ts';
import type { Page } from '../../signals/page.ts';
import { readPageRules } from '../../signals/page-rules.ts';
import { pathOf, withoutFragment } from '../../url/parse.ts';
import type { CauseCheck, Served, Subject } from '../types.ts';

/** Each tag or header of a page that keeps it out of this crawler's index. */
export const noindexSources = (
  page: Page | null | undefined,
  { crawler, now }: Pick<Subject, 'crawler' | 'now'>,
): string[] =>
  page
    ? [
        ...new Set(
          noindexRules(rulesFor(readPageRules(page, [crawler.token]), crawler), crawler, now).map(
            ({ written }) => written,
          ),
        ),
      ]
    : [];

export const noindex: CauseCheck = {
  id: 'noindex',
  step: 'indexing',
  find(subject) {
    const { page, url, check, crawler } = subject;
    const seen = noindexSources(page, subject);
    const others = (served: Served | null | undefined, known: string[]): string[] =>
      served && isSuccess(served.status) && served.redirects.length === 0
        ? noindexSources(served.page, subject).filter((each) => !known.includes(each))
        : [];
    const served = others(check?.served, seen);
    const forCrawler = others(check?.asCrawler.get(crawler.token)?.served, [...seen, ...served]);
    if (seen.length + served.length + forCrawler.length === 0) return null;
    const sentFor =
      page.response && page.response.url !== withoutFragment(url) && seen.some((source) => source[0] !== '<');
    return {
      effect: 'excluded',
      title: 'It says noindex',
      text: [
        seen.length > 0 && 'The page asks not to be listed.',
        sentFor &&
          `The header was sent for ${pathOf(page.response?.url ?? url)}, before a script changed the address.`,
        served.length > 0 &&
          'The served page has a noindex that the open page lacks. A script that removes it does not help: Google may not render such a page.',
        forCrawler.length > 0 && `One is sent only under ${crawler.token}’s User-Agent.`,
        crawler.purposes[0] !== 'search' &&
          `${crawler.token} is no search engine, so for it this may be only a hint.`,
      ]
        .filter(Boolean)
        .join(' '),
      evidence: [...seen, ...served, ...forCrawler],
      fix: 'Remove each of these, if the page should be listed.',
    };
  },
};
