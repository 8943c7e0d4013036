import { crawlerNamed } from '../../../engine/crawlers/lookup.ts';
import type { AiUse } from '../../../engine/crawlers/purposes.ts';
import { rulesFor } from '../indexing.ts';
import { type PageRule, readPageRules } from '../page-rules.ts';
import type { SignalSources, Statement } from './statement.ts';

const BING_READS_NEW_RULES = Date.UTC(2027, 1, 1);
const BING_DROPS_OLD_RULES = Date.UTC(2027, 2, 1);

interface Effect {
  /** The crawler whose operator reads the rule; null where it addresses everyone. */
  reader: string | null;
  applies: (rule: PageRule, others: PageRule[], now: number) => boolean;
  uses: AiUse[];
  says: Statement['says'];
  meaning: string;
  committed?: string;
  /** When its operator starts to read it. */
  from?: number;
}

const is =
  (name: string, value?: string) =>
  (rule: PageRule): boolean =>
    rule.name === name && (value === undefined || rule.value === value);

const BING_OLD = 'Microsoft reads it until March 2027.';
const BING_NEW = { committed: 'Microsoft reads it from February 2027.', from: BING_READS_NEW_RULES };

const EFFECTS: Effect[] = [
  {
    reader: 'Googlebot',
    applies: (rule) => is('nosnippet')(rule) || is('max-snippet', '0')(rule),
    uses: ['ai-search'],
    says: 'no',
    meaning: 'Keeps the page’s text out of AI Overviews and AI Mode.',
  },
  {
    reader: 'Googlebot',
    applies: (rule) => is('max-snippet')(rule) && /^0*[1-9]\d*$/.test(rule.value ?? ''),
    uses: ['ai-search'],
    says: 'limited',
    meaning: 'Caps how much text AI Overviews and AI Mode may use.',
  },
  {
    reader: 'Applebot',
    applies: (rule) => is('nosnippet')(rule) || is('none')(rule),
    uses: ['ai-search'],
    says: 'no',
    meaning: 'Keeps the page out of Apple’s generated answers.',
  },
  {
    reader: 'bingbot',
    applies: (rule, others, now) =>
      is('noarchive')(rule) && !others.some(is('nocache')) && now < BING_DROPS_OLD_RULES,
    uses: ['ai-training', 'ai-search'],
    says: 'no',
    meaning: 'Keeps the page out of Copilot’s answers and Microsoft’s training.',
    committed: BING_OLD,
  },
  {
    reader: 'bingbot',
    applies: (rule, _, now) => is('nocache')(rule) && now < BING_DROPS_OLD_RULES,
    uses: ['ai-training', 'ai-search'],
    says: 'limited',
    meaning: 'Lets Microsoft use only the address, title and snippet.',
    committed: BING_OLD,
  },
  {
    reader: 'bingbot',
    applies: is('ai-training', 'disallow'),
    uses: ['ai-training'],
    says: 'no',
    meaning: 'Refuses training, whatever robots.txt says.',
    ...BING_NEW,
  },
  {
    reader: 'bingbot',
    applies: is('ai-training', 'allow'),
    uses: ['ai-training'],
    says: 'yes',
    meaning: 'Permits training, whatever robots.txt says.',
    ...BING_NEW,
  },
  {
    reader: 'bingbot',
    applies: is('ai-grounding', 'disallow'),
    uses: ['ai-search'],
    says: 'no',
    meaning: 'Keeps the page out of generated answers.',
    ...BING_NEW,
  },
  {
    reader: 'bingbot',
    applies: is('ai-grounding', 'disallowextended'),
    uses: ['ai-search'],
    says: 'limited',
    meaning: 'Permits Microsoft’s own answers, but not those that it supplies to others.',
    ...BING_NEW,
  },
  {
    reader: 'Amazonbot',
    applies: is('noarchive'),
    uses: ['ai-training'],
    says: 'no',
    meaning: 'Keeps the page out of Amazon’s training.',
  },
  {
    reader: 'Yeti',
    applies: is('nosourceinfo'),
    uses: ['ai-search'],
    says: 'limited',
    meaning: 'Stops Naver from generating a description of the source.',
  },
  { reader: null, applies: is('noai'), uses: ['ai-training'], says: 'no', meaning: 'Refuses training.' },
  {
    reader: null,
    applies: is('noimageai'),
    uses: ['ai-training'],
    says: 'limited',
    meaning: 'Refuses training on the page’s images.',
  },
];

/** Only for the page as a whole: a part of it may be marked too, and that does not count. */
function declaresPaywall(jsonLd: string): boolean {
  try {
    const data = JSON.parse(jsonLd);
    return [data['@graph'] ?? data].flat().some((item) => /^false$/i.test(String(item?.isAccessibleForFree)));
  } catch {
    return false;
  }
}

/** The page rules that govern AI use. Most speak to one operator only. */
export function pageStatements({ page, now }: SignalSources): Statement[] {
  const all = readPageRules(page);
  const statements = EFFECTS.flatMap(({ reader, applies, uses, says, meaning, committed, from = now }) => {
    const crawler = reader === null ? null : crawlerNamed(reader);
    const rules = crawler ? rulesFor(all, crawler) : all;
    const rule = rules.find((each) => applies(each, rules, now));
    if (!rule) return [];
    const readers = crawler
      ? `${crawler.operator} reads it.`
      : 'No standard, and no large operator has committed to it.';
    return uses.map(
      (use): Statement => ({
        signal: 'page-rule',
        use,
        says,
        audience: crawler?.operator ?? rule.agent,
        written: rule.written,
        lines: [],
        meaning,
        committed: committed ?? readers,
        ...(now < from && { isNotReadYet: true }),
      }),
    );
  });
  if (page.document?.jsonLd.some(declaresPaywall)) {
    statements.push({
      signal: 'page-rule',
      use: 'ai-search',
      says: 'no',
      audience: 'Apple',
      written: '"isAccessibleForFree": false',
      lines: [],
      meaning: 'Keeps the page out of Apple’s generated answers.',
      committed: 'Apple reads it.',
    });
  }
  return statements;
}
