import { ANSWER_LABELS } from '../../answers/report/ai-wording.ts';
import { USE_LABELS } from '../../answers/report/product-wording.ts';
import { DRAFT_NOTICE, leadOf, sectionsOf } from '../../answers/site/sections.ts';
import { count } from '../../base/text/phrases.ts';
import { AI_USES } from '../../engine/crawlers/purposes.ts';
import type { Audit } from '../../jobs/check/audit/record.ts';
import type { Paint } from '../terminal.ts';
import { sectionLines, TONE_COLOURS } from './pages-text.ts';

const ENDINGS: Record<string, string> = {
  page_limit: '--all checks every page.',
  interrupted: 'The audit was interrupted.',
};

/** The judgement first, and then how it was reached. `notices` tell what answered for the site. */
export function auditAsText(
  { record, judgement, ending }: Audit,
  notices: string[],
  isStandIn: boolean,
  paint: Paint,
): string {
  const [{ target, refusal, robots }, { summary }] = [record, judgement];
  const indented = (lines: string[]): string[] => lines.flatMap((line) => (line ? `  ${paint(line)}` : []));
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', paint(title, 'bold'), ...indented(lines)] : [];
  const hops = record.redirect_chain.map(({ url, status, location }) => `${url} → ${status} → ${location}`);
  if (refusal) {
    const head = `${paint(refusal.kind === 'refused' ? 'Refused' : 'Unreachable', 'red')}: ${paint(target.url)}`;
    return `${[head, ...indented([...hops, `Cause: ${refusal.reason}.`])].join('\n')}\n`;
  }
  const sitemaps = record.sitemaps_read.filter(({ urls }) => urls > 0);
  const listed = sitemaps.reduce((sum, { urls }) => sum + urls, 0);
  const address = target.resolved_ips.join(', ') || 'an address that only the proxy knows';
  const lines = [
    paint(summary.headline, TONE_COLOURS[leadOf(summary).tone]),
    ...indented([
      `${summary.remark} ${ENDINGS[String(ending)] ?? ''}`.trim(),
      ...notices.filter((notice) => notice === DRAFT_NOTICE),
    ]),
    ...sectionLines(sectionsOf(judgement), paint),
    ...section(
      'Not checked',
      record.skipped.map(({ url, reason }) => `${url}: ${reason}.`),
    ),
    ...section(
      'AI crawlers',
      AI_USES.flatMap((use) => {
        const found = record.ai_use[use];
        return found
          ? `${USE_LABELS[use]}: ${ANSWER_LABELS[found.answer].toLowerCase()}. ${found.summary}`
          : [];
      }),
    ),
    ...section('How this was checked', [
      ...(isStandIn
        ? []
        : [`Cleared: ${target.url} is safe to fetch. It answered ${target.status} from ${address}.`]),
      ...notices.filter((notice) => notice !== DRAFT_NOTICE),
      ...hops,
      `robots.txt ${robots.status === null ? 'gave no answer' : `answered ${robots.status}`}. ${listed > 0 ? `${count(sitemaps.length, 'sitemap lists', 'sitemaps list')} ${count(listed, 'URL')}.` : 'No sitemap gave a URL.'}`,
    ]),
  ];
  return `${lines.join('\n')}\n`;
}
