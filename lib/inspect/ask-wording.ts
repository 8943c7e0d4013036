import { describeFailure } from '../fetch/failure-wording.ts';
import type { Fetched } from '../fetch/resource.ts';
import { reasonWithLine } from '../report/wording.ts';
import type { Answer, Conclusion } from './ask-as-crawler.ts';
import { refusalOf } from './ask-as-crawler.ts';

const responseOf = (fetched: Fetched | null): string =>
  fetched?.failure ? `nothing (${describeFailure(fetched.failure)})` : String(fetched?.status);

export function describeConclusions(
  { browser, crawler, conclusions }: Answer,
  token: string,
): { isProblem: boolean; title: string; text: string }[] {
  const contrast = (part: 'snapshot' | 'page'): string =>
    `The browser gets ${responseOf(browser[part])}, and ${token} gets ${responseOf(crawler[part])}.`;
  const reason = reasonWithLine(refusalOf(browser, crawler) ?? browser.verdict);
  const same: [string, string] = [
    `${token} gets the same status as the browser`,
    `robots.txt allows the page, and both get ${responseOf(browser.page)}.`,
  ];
  const wording: Record<Conclusion, [title: string, text: string]> = {
    disallowed: [
      `A published refusal: robots.txt disallows ${token}`,
      `${reason}. The page was not fetched.`,
    ],
    no_permission: [
      'The page was not fetched',
      `${reason}, so it is not clear that the page may be fetched.`,
    ],
    other_file_status: [
      `robots.txt is answered differently for ${token}`,
      `${contrast('snapshot')} The server or a firewall does this, not a rule.`,
    ],
    other_file: [
      `The site serves ${token} another robots.txt`,
      'What you see in a browser is not what this crawler obeys.',
    ],
    turned_away: [
      `The server turns ${token} away, though robots.txt allows it`,
      `${contrast('page')} That points to a firewall.`,
    ],
    other_response: [
      `${token} gets another response for the page`,
      `${contrast('page')} It ends at ${crawler.page?.url}.`,
    ],
    same_status: same,
    same_error: same,
  };
  return conclusions.map((conclusion) => {
    const [title, text] = wording[conclusion];
    return { isProblem: conclusion !== 'disallowed' && conclusion !== 'same_status', title, text };
  });
}
