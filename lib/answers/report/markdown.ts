import { escapeMarkdown, markdownTable } from '../../base/text/markdown.ts';
import { formatSize, listOf } from '../../base/text/phrases.ts';
import { AI_USES } from '../../engine/crawlers/purposes.ts';
import { describeVerdict, OUTCOME_LABELS, reasonText } from '../../net/snapshot/verdict-wording.ts';
import { describeUnchecked, summariseDiagnosis } from '../diagnosis/summary.ts';
import { USE_FIELDS } from './ai-products.ts';
import { CANONICAL_LABELS } from './page-wording.ts';
import {
  answerLabel,
  isMainProduct,
  summariseFirewall,
  summariseForPage,
  USE_LABELS,
} from './product-wording.ts';
import type { Report } from './report.ts';
import { describeNotice, LOGIN_NOTE } from './wording.ts';

const bullet = (lead: string, text: string): string =>
  `- **${escapeMarkdown(lead)}** ${escapeMarkdown(text)}`;

export function reportAsMarkdown(
  { url, robots, crawlers, ai, page, findings }: Report,
  isMuted: (id: string) => boolean = () => false,
): string {
  const [primary] = crawlers;
  const served =
    robots.state === 'ok' ? `${robots.status}, ${formatSize(robots.bytes)}` : (robots.status ?? 'no answer');

  const blocks = [
    `# ${escapeMarkdown(url)}`,
    primary &&
      `**${escapeMarkdown(summariseDiagnosis(primary, robots).headline)}.** ${escapeMarkdown(describeVerdict(primary, primary.token))}`,
    escapeMarkdown(`${robots.url}: ${served}, fetched ${robots.fetchedAt}`),
    robots.notice && escapeMarkdown(describeNotice(robots.notice)),
    robots.usedLogin && LOGIN_NOTE,
    primary &&
      [
        ...primary.diagnosis.causes.flatMap(({ title, text, evidence, fix }) => [
          bullet(`${title}.`, fix ? `${text} Fix: ${fix}` : text),
          ...evidence.map((each) => `  - ${escapeMarkdown(each)}`),
        ]),
        ...describeUnchecked(primary.diagnosis).map((reason) => bullet('Not checked:', reason)),
      ].join('\n'),
    '## Crawlers',
    markdownTable(
      ['Crawler', 'Verdict', 'Why', 'Line', 'Group', 'Crawl-delay'],
      crawlers.map((crawler) => [
        crawler.token,
        OUTCOME_LABELS[crawler.outcome],
        reasonText(crawler),
        String(crawler.rule?.line ?? ''),
        crawler.group?.agent ?? '',
        crawler.writtenDelay ? `${crawler.writtenDelay.seconds} s (${crawler.writtenDelay.note})` : '',
      ]),
    ),
    '## AI use',
    escapeMarkdown(`${summariseForPage(ai.products)} ${summariseFirewall(ai.products) ?? ''}`.trim()),
    markdownTable(
      ['Product', ...Object.values(USE_LABELS)],
      ai.products
        .filter(isMainProduct)
        .map((product) => [product.name, ...AI_USES.map((use) => answerLabel(product[USE_FIELDS[use]]))]),
    ),
    ai.uses
      .flatMap(({ use, statements }) =>
        statements.map(({ written, meaning }) => bullet(`${USE_LABELS[use]}:`, `${written}: ${meaning}`)),
      )
      .join('\n'),
    page && '## Page',
    page &&
      [
        bullet('Status:', String(page.status ?? 'headers not seen')),
        bullet(
          'Canonical:',
          [CANONICAL_LABELS[page.canonical.state], ...page.canonical.links.map(({ href }) => href)].join(' '),
        ),
        ...[...new Set(page.rules.map(({ written }) => written))].map((written) => bullet('Rule:', written)),
      ].join('\n'),
    findings.length > 0 && '## Findings',
    findings
      .map(({ title, severity, id, lines, effect, fix }) =>
        bullet(
          title,
          `(${isMuted(id) ? 'muted, ' : ''}${severity}, ${id}${lines.length > 0 ? `, line ${listOf(lines, 10)}` : ''}) ${effect} Fix: ${fix}`,
        ),
      )
      .join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
