import { expect, test } from 'vitest';
import { findCrawler } from '../../../lib/crawlers/lookup.ts';
import { describeFailure } from '../../../lib/fetch/failure-wording.ts';
import { askAsCrawler } from '../../../lib/inspect/ask-as-crawler.ts';
import { describeConclusions } from '../../../lib/inspect/ask-wording.ts';
import { redirect } from '../../../scripts/support/site.ts';
import { fakeNetwork, ORIGIN } from '../../support/fakes.ts';

const CLOSED = 'User-agent: GPTBot\nDisallow: /page';
const split =
  (forBrowser, forCrawler) =>
  ({ headers }) =>
    headers['user-agent'] ? forCrawler : forBrowser;

test.each([
  ['the same status', '', '', 2],
  ['turns GPTBot away', '', split('', { status: 403 }), 2],
  ['A published refusal', CLOSED, '', 0],
  ['another robots.txt', split('', CLOSED), '', 0],
  ['answered differently', split(CLOSED, { status: 403 }), '', 0],
  ['was not fetched', { status: 503 }, '', 0],
])(
  'it concludes “%s”, and fetches the page only where allowed',
  async (conclusion, robots, page, pageRequests) => {
    const network = fakeNetwork({ [`${ORIGIN}/robots.txt`]: robots, [`${ORIGIN}/page`]: page });
    const answer = await askAsCrawler(
      { url: `${ORIGIN}/page`, crawler: findCrawler('GPTBot'), userAgent: 'GPTBot/1', reading: null },
      network,
    );
    expect(
      describeConclusions(answer, 'GPTBot')
        .map(({ title }) => title)
        .join(),
    ).toContain(conclusion);
    expect(network.sent.filter(({ url }) => url.endsWith('/page'))).toHaveLength(pageRequests);
  },
);

test('a redirect into a disallowed page is not followed', async () => {
  const network = fakeNetwork({ [`${ORIGIN}/robots.txt`]: CLOSED, [`${ORIGIN}/`]: redirect('/page') });
  const { crawler } = await askAsCrawler(
    { url: `${ORIGIN}/`, crawler: findCrawler('GPTBot'), userAgent: 'GPTBot/1', reading: null },
    network,
  );
  expect(describeFailure(crawler.page.failure)).toContain('robots.txt does not allow');
  expect(network.sent.map(({ url }) => url)).not.toContain(`${ORIGIN}/page`);
});
