import type { KnownCrawler } from './types.ts';
import { USER_AGENTS } from './user-agent-strings.ts';

type Facts = Partial<KnownCrawler>;
type Entry = Facts & Pick<KnownCrawler, 'token' | 'purposes' | 'note'>;

export const DEFAULT_FACTS = {
  fetches: true,
  fallbackTokens: [],
  obeysStar: true,
  starEvidence: 'implied',
  obeysRobots: 'yes',
  honoursCrawlDelay: 'unknown',
  reading: 'rfc9309',
  status: 'active',
  source: null,
  checked: '2026-12-25',
} as const satisfies Facts;

/** Each entry states only how it differs from its operator's facts, and those from the usual. */
const by = (operator: string, shared: Facts, ...entries: Entry[]): KnownCrawler[] =>
  entries.map((entry) => ({
    ...DEFAULT_FACTS,
    operator,
    ...(USER_AGENTS[entry.token] && { userAgent: USER_AGENTS[entry.token] }),
    ...shared,
    ...entry,
  }));

// These keep `obeysStar`: a verdict says what the file asks, even of a fetcher that may not listen.
const IGNORES = { obeysRobots: 'no', starEvidence: 'unknown' } as const;
const MAY_IGNORE = { obeysRobots: 'partly', starEvidence: 'unknown' } as const;
const SILENT = { obeysRobots: 'unknown', starEvidence: 'unknown' } as const;
const RETIRED = {
  ...SILENT,
  status: 'retired',
  fetches: false,
  honoursCrawlDelay: 'unknown',
  source:
    'https://404media.co/websites-are-blocking-the-wrong-ai-scrapers-because-ai-companies-keep-making-new-ones',
} as const;

const GOOGLE_DOCS = 'https://developers.google.com/crawling/docs';
const GOOGLE_ADS = {
  obeysStar: false,
  source: `${GOOGLE_DOCS}/crawlers-fetchers/google-special-case-crawlers`,
};
const GOOGLE_FETCHER = {
  ...IGNORES,
  source: `${GOOGLE_DOCS}/crawlers-fetchers/google-user-triggered-fetchers`,
};
export const YANDEX_FACTS = {
  fallbackTokens: ['Yandex'],
  honoursCrawlDelay: 'no',
  quirk: 'open-unless-200',
  source: 'https://yandex.com/support/webmaster/en/robot-workings/user-agent',
} as const satisfies Facts;
const LIKE_GOOGLEBOT = { fallbackTokens: ['Googlebot'] };

/** The crawlers that we have checked against their operators' documents. To add one, add a record. */
export const CATALOGUE: readonly KnownCrawler[] = [
  ...by(
    'Google',
    {
      reading: 'google',
      starEvidence: 'stated',
      honoursCrawlDelay: 'no',
      source: `${GOOGLE_DOCS}/crawlers-fetchers/google-common-crawlers`,
    },
    {
      token: 'Googlebot',
      purposes: ['search'],
      note: 'Crawls for the whole of Google Search, AI Overviews and AI Mode included. A page limits those two with nosnippet or max-snippet.',
    },
    {
      token: 'Googlebot-Image',
      purposes: ['search'],
      ...LIKE_GOOGLEBOT,
      note: 'Fetches pictures, site logos and favicons.',
    },
    {
      token: 'Googlebot-Video',
      purposes: ['search'],
      ...LIKE_GOOGLEBOT,
      note: 'Fetches for video results.',
    },
    {
      token: 'Googlebot-News',
      purposes: ['search'],
      ...LIKE_GOOGLEBOT,
      note: 'Controls Google News, but not the News tab of Search. Its requests look like Googlebot’s.',
    },
    {
      token: 'Google-InspectionTool',
      purposes: ['seo'],
      ...LIKE_GOOGLEBOT,
      note: 'Runs Google’s URL Inspection and Rich Results tests. Search is not affected.',
    },
    {
      token: 'Google-CloudVertexBot',
      purposes: ['ai-search'],
      ...LIKE_GOOGLEBOT,
      note: 'Comes when a site’s owner builds a Vertex AI agent on it. Search is not affected.',
    },
    {
      token: 'GoogleOther',
      purposes: ['other'],
      note: 'Google’s crawler for everything else. Rules for Googlebot do not apply to it.',
    },
    {
      token: 'GoogleOther-Image',
      purposes: ['other'],
      fallbackTokens: ['GoogleOther'],
      note: 'GoogleOther, for pictures.',
    },
    {
      token: 'GoogleOther-Video',
      purposes: ['other'],
      fallbackTokens: ['GoogleOther'],
      note: 'GoogleOther, for videos.',
    },
    {
      token: 'Google-Extended',
      purposes: ['ai-training', 'ai-search'],
      fetches: false,
      starEvidence: 'implied',
      note: 'Decides whether Gemini may train on, and ground answers in, what Google has crawled. Search is not affected.',
    },
    {
      token: 'Storebot-Google',
      purposes: ['search'],
      ...MAY_IGNORE,
      source: `${GOOGLE_DOCS}/changelog`,
      note: 'Crawls for Google Shopping. Since 2026-12-04, a Merchant Center agreement may override robots.txt.',
    },
    { token: 'AdsBot-Google', purposes: ['ads'], ...GOOGLE_ADS, note: 'Rates the pages that ads lead to.' },
    {
      token: 'AdsBot-Google-Mobile',
      purposes: ['ads'],
      ...GOOGLE_ADS,
      note: 'Rates the mobile pages that ads lead to. Google does not say that it follows rules for AdsBot-Google.',
    },
    {
      token: 'Mediapartners-Google',
      purposes: ['ads'],
      ...GOOGLE_ADS,
      note: 'Reads pages to choose their ads, for AdSense and Ad Manager among others.',
    },
    {
      token: 'APIs-Google',
      purposes: ['other'],
      ...IGNORES,
      source: `${GOOGLE_DOCS}/changelog`,
      note: 'Delivers push notifications. Google has listed it as a user-triggered fetcher since 2026-11-23.',
    },
    {
      token: 'Google-Agent',
      purposes: ['user-fetch'],
      ...GOOGLE_FETCHER,
      note: 'Agents that Google hosts, browsing on someone’s behalf.',
    },
    {
      token: 'Google-GeminiNotebook',
      purposes: ['user-fetch'],
      ...GOOGLE_FETCHER,
      note: 'Fetches the sources that someone adds to a notebook. It replaced Google-NotebookLM on 2026-07-16.',
    },
  ),
  ...by(
    'Microsoft',
    {},
    {
      token: 'bingbot',
      purposes: ['search', 'ai-search', 'ai-training'],
      fallbackTokens: ['msnbot'],
      starEvidence: 'stated',
      honoursCrawlDelay: 'yes',
      quirk: 'borrows-star-delay',
      source:
        'https://blogs.bing.com/webmaster/2012/05/03/to-crawl-or-not-to-crawl-that-is-bingbots-question',
      note: 'Crawls for Bing and Copilot. It takes delays of 1 to 30 s, from the * group if need be. That and the msnbot fallback come from a 2012 blog post.',
    },
  ),
  ...by(
    'Apple',
    { source: 'https://support.apple.com/en-us/119829' },
    {
      token: 'Applebot',
      purposes: ['search', 'ai-search', 'ai-training'],
      ...LIKE_GOOGLEBOT,
      starEvidence: 'stated',
      honoursCrawlDelay: 'no',
      note: 'Crawls for Apple’s search features. Applebot-Extended opts out of training, and nosnippet out of AI answers.',
    },
    {
      token: 'Applebot-Extended',
      purposes: ['ai-training'],
      fetches: false,
      starEvidence: 'unknown',
      note: 'Decides whether Apple may train on what Applebot has crawled. Search is not affected.',
    },
  ),
  ...by(
    'DuckDuckGo',
    {},
    {
      token: 'DuckDuckBot',
      purposes: ['search'],
      source: 'https://duckduckgo.com/duckduckgo-help-pages/results/duckduckbot/',
      note: 'Its help page points to an older standard, so it may not understand Allow or wildcards.',
    },
    {
      token: 'DuckAssistBot',
      purposes: ['ai-search'],
      source: 'https://duckduckgo.com/duckduckgo-help-pages/results/duckassistbot/',
      note: 'Reads pages live for AI answers, not for training. A block takes effect within 72 hours and leaves ranking alone.',
    },
  ),
  ...by(
    'Yandex',
    { starEvidence: 'stated' },
    {
      token: 'YandexBot',
      purposes: ['search'],
      ...YANDEX_FACTS,
      note: 'Treats the site as open if robots.txt is oversized or does not answer 200. It dropped Crawl-delay in 2018.',
    },
    {
      token: 'YandexImages',
      purposes: ['search'],
      ...YANDEX_FACTS,
      note: 'Fetches pictures for Yandex Images.',
    },
    {
      token: 'YandexAdditional',
      aliases: ['YandexAdditionalBot'],
      purposes: ['ai-search'],
      fetches: false,
      obeysStar: false,
      source: 'https://yandex.com/support/webmaster/en/robot-workings/check-yandex-robots',
      note: 'Decides whether indexed pages appear in Yandex’s AI answers. YandexAdditionalBot is another spelling.',
    },
  ),
  ...by(
    'Baidu',
    {},
    {
      token: 'Baiduspider',
      purposes: ['search'],
      source: 'https://www.baidu.com/search/robots_english.html',
      note: 'Crawls for Baidu’s search.',
    },
  ),
  ...by(
    'Naver',
    {},
    {
      token: 'Yeti',
      purposes: ['search'],
      source: 'https://searchadvisor.naver.com/guide/seo-basic-robots',
      note: 'Crawls for Naver’s search. It may take an HTML answer for a missing file.',
    },
  ),
  ...by(
    'Seznam',
    {},
    {
      token: 'SeznamBot',
      purposes: ['search'],
      starEvidence: 'stated',
      source: 'https://o-seznam.cz/napoveda/vyhledavani/en/crawling-control/',
      note: 'Reads Request-rate. It can take weeks to notice a change.',
    },
  ),
  ...by(
    'Huawei',
    {},
    {
      token: 'PetalBot',
      purposes: ['search', 'ai-search'],
      source: 'https://webmaster.petalsearch.com/site/petalbot',
      note: 'Crawls for Petal Search and for Huawei’s assistant and AI search.',
    },
  ),
  ...by(
    'OpenAI',
    { source: 'https://developers.openai.com/api/docs/bots' },
    {
      token: 'GPTBot',
      purposes: ['ai-training'],
      note: 'Collects training data. Blocking it does not affect OAI-SearchBot.',
    },
    {
      token: 'OAI-SearchBot',
      purposes: ['ai-search'],
      note: 'Indexes for ChatGPT search. A blocked site drops out of answers within about a day, though a plain link may remain.',
    },
    {
      token: 'ChatGPT-User',
      purposes: ['user-fetch'],
      ...MAY_IGNORE,
      note: 'Opens a page when someone asks ChatGPT about it.',
    },
    {
      token: 'OAI-AdsBot',
      purposes: ['ads'],
      starEvidence: 'unknown',
      source: 'https://help.openai.com/en/articles/20001243',
      note: 'Checks pages that advertisers submit to ChatGPT. It collects no training data.',
    },
  ),
  ...by(
    'Anthropic',
    { honoursCrawlDelay: 'yes', source: 'https://support.claude.com/en/articles/8896518' },
    {
      token: 'ClaudeBot',
      purposes: ['ai-training'],
      mayHonour: ['anthropic-ai', 'Claude-Web'],
      note: 'Collects training data. It has read __usage_ai-training since 2026-10-30, but its own group comes first.',
    },
    { token: 'Claude-SearchBot', purposes: ['ai-search'], note: 'Indexes for Claude’s search results.' },
    {
      token: 'Claude-User',
      purposes: ['user-fetch'],
      note: 'Opens a page when someone asks Claude about it. Few fetchers of this kind promise to obey robots.txt; this one does.',
    },
    {
      token: 'anthropic-ai',
      purposes: ['other'],
      ...RETIRED,
      note: 'Retired. ClaudeBot is the name to use.',
    },
    { token: 'Claude-Web', purposes: ['other'], ...RETIRED, note: 'Retired. ClaudeBot is the name to use.' },
  ),
  ...by(
    'Perplexity',
    { source: 'https://docs.perplexity.ai/docs/resources/perplexity-crawlers' },
    {
      token: 'PerplexityBot',
      purposes: ['ai-search'],
      note: 'Indexes for Perplexity’s answers, not for training. In August 2025 Cloudflare said that blocked sites were crawled under other names.',
    },
    {
      token: 'Perplexity-User',
      purposes: ['user-fetch'],
      ...IGNORES,
      note: 'Opens a page when someone asks Perplexity about it.',
    },
  ),
  ...by(
    'Meta',
    { source: 'https://developers.facebook.com/docs/sharing/webmasters/web-crawlers/' },
    {
      token: 'meta-externalagent',
      purposes: ['ai-training'],
      note: 'Collects training data and indexes for Meta’s products. It keeps robots.txt for up to a day.',
    },
    {
      token: 'meta-webindexer',
      purposes: ['ai-search'],
      note: 'Indexes the pages that Meta AI cites and links to.',
    },
    {
      token: 'meta-externalfetcher',
      purposes: ['user-fetch'],
      ...MAY_IGNORE,
      note: 'Opens a page at someone’s request.',
    },
    {
      token: 'meta-externalads',
      purposes: ['ads'],
      note: 'Crawls for Meta’s advertising and business tools.',
    },
    {
      token: 'facebookexternalhit',
      purposes: ['social'],
      ...MAY_IGNORE,
      note: 'Builds link previews. Its security checks may skip robots.txt.',
    },
  ),
  ...by(
    'Amazon',
    {
      honoursCrawlDelay: 'no',
      quirk: 'open-when-unreachable',
      source: 'https://developer.amazon.com/amazonbot',
    },
    {
      token: 'Amazonbot',
      purposes: ['ai-training'],
      starEvidence: 'stated',
      note: 'Collects data for training and for Amazon’s products. A page opts out of training with noarchive.',
    },
    {
      token: 'Amzn-SearchBot',
      purposes: ['ai-search'],
      note: 'Indexes for search in Alexa and elsewhere. Unless it is named, it may follow rules for other search crawlers; Amazon does not say whose.',
    },
    {
      token: 'Amzn-User',
      purposes: ['user-fetch'],
      ...MAY_IGNORE,
      note: 'Opens a page at someone’s request. It collects no training data.',
    },
  ),
  ...by(
    'Mistral AI',
    { source: 'https://docs.mistral.ai/robots' },
    { token: 'MistralAI-Training', purposes: ['ai-training'], note: 'Collects training data.' },
    {
      token: 'MistralAI-Index',
      purposes: ['ai-search'],
      note: 'Indexes for Mistral’s search, not for training.',
    },
    {
      token: 'MistralAI-User',
      purposes: ['user-fetch'],
      note: 'Opens a page at someone’s request. Mistral says that it obeys robots.txt, though in one outside test, in June 2026, it fetched a disallowed page.',
    },
  ),
  ...by(
    'Moonshot AI',
    {
      honoursCrawlDelay: 'yes',
      source: 'https://www.kimi.com/policies/kimi-crawlers',
      checked: '2026-12-26',
    },
    { token: 'KimiBot', purposes: ['ai-training'], note: 'Collects training data for Kimi.' },
    { token: 'Kimi-SearchBot', purposes: ['ai-search'], note: 'Indexes for Kimi’s search.' },
    {
      token: 'Kimi-User',
      purposes: ['user-fetch'],
      ...MAY_IGNORE,
      note: 'Opens a page when someone asks Kimi about it.',
    },
  ),
  ...by(
    'Common Crawl',
    {},
    {
      token: 'CCBot',
      purposes: ['ai-training', 'archive'],
      honoursCrawlDelay: 'yes',
      source: 'https://commoncrawl.org/ccbot',
      note: 'Builds a public copy of the web, on which others train models.',
    },
  ),
  ...by(
    'ByteDance',
    {},
    {
      token: 'Bytespider',
      purposes: ['ai-training'],
      ...SILENT,
      status: 'undocumented',
      note: 'Known only from third parties, many of whom say that it ignores robots.txt.',
    },
  ),
  ...by(
    'Cohere',
    {},
    {
      token: 'cohere-ai',
      purposes: ['other'],
      ...SILENT,
      status: 'undocumented',
      source: 'https://docs.cohere.com/docs/cohere-web-crawlers',
      note: 'Common in block lists, but Cohere confirms no such name and says that it has no training crawler now.',
    },
  ),
  ...by(
    'Allen Institute for AI',
    {},
    {
      token: 'AI2Bot',
      purposes: ['ai-training'],
      ...SILENT,
      source: 'https://allenai.org/crawler',
      note: 'Collects training data. Third parties say that it obeys, and list Ai2Bot-Dolma beside it.',
    },
  ),
  ...by(
    'Diffbot',
    {},
    {
      token: 'Diffbot',
      purposes: ['search', 'ai-search'],
      obeysRobots: 'partly',
      honoursCrawlDelay: 'yes',
      source: 'https://docs.diffbot.com/docs/does-crawl-respect-robotstxt',
      note: 'Its customers can switch robots.txt off, and its Crawl product skips Allow lines. Diffbot denies using it for training.',
    },
  ),
  ...by(
    'You.com',
    {},
    {
      token: 'YouBot',
      purposes: ['ai-search'],
      honoursCrawlDelay: 'yes',
      source: 'https://you.com/docs/youbot',
      note: 'Indexes for You.com. It keeps robots.txt for half an hour.',
    },
  ),
  ...by(
    'Ahrefs',
    {},
    {
      token: 'AhrefsBot',
      purposes: ['seo'],
      honoursCrawlDelay: 'yes',
      source: 'https://ahrefs.com/robot',
      note: 'Waits between pages, but not between a page’s resources. AhrefsSiteAudit needs its own rules.',
    },
  ),
  ...by(
    'Semrush',
    {},
    {
      token: 'SemrushBot',
      purposes: ['seo'],
      source: 'https://www.semrush.com/bot/',
      note: 'Semrush’s other tools, such as SiteAuditBot, need their own rules.',
    },
  ),
  ...by(
    'Majestic',
    {},
    {
      token: 'MJ12bot',
      purposes: ['seo'],
      honoursCrawlDelay: 'yes',
      source: 'https://mj12bot.com/',
      note: 'Builds a link index. It waits up to 20 s, according to a 2020 source.',
    },
  ),
  ...by(
    'Moz',
    {},
    {
      token: 'DotBot',
      purposes: ['seo'],
      honoursCrawlDelay: 'yes',
      source: 'https://moz.com/help/moz-procedures/crawlers/rogerbot',
      note: 'Builds a link index. Moz’s audits come as rogerbot.',
    },
  ),
  ...by(
    'Screaming Frog',
    {},
    {
      token: 'Screaming Frog SEO Spider',
      purposes: ['seo'],
      ...LIKE_GOOGLEBOT,
      starEvidence: 'stated',
      obeysRobots: 'partly',
      source: 'https://www.screamingfrog.co.uk/guides/robots-txt/',
      note: 'A desktop crawler. Whoever runs it can switch robots.txt off.',
    },
  ),
  ...by(
    'X',
    {},
    {
      token: 'Twitterbot',
      purposes: ['social'],
      source: 'https://developer.x.com/en/docs/x-for-websites/cards/guides/troubleshooting-cards',
      note: 'A blocked page gets no preview card. Its former documentation said that it reads the file as Google does.',
    },
  ),
  ...by(
    'Slack',
    {},
    {
      token: 'Slackbot-LinkExpanding',
      purposes: ['social'],
      ...IGNORES,
      source: 'https://api.slack.com/robots',
      note: 'Builds link previews.',
    },
  ),
  ...by(
    'Internet Archive',
    {},
    {
      token: 'archive.org_bot',
      purposes: ['archive'],
      ...MAY_IGNORE,
      source:
        'https://blog.archive.org/2017/04/17/robots-txt-meant-for-search-engines-dont-work-well-for-web-archives/',
      note: 'The Archive began to ignore robots.txt in 2017. This name and the older ia_archiver are known from third parties.',
    },
  ),
  ...by(
    'Shared (IETF draft)',
    {},
    {
      token: '__usage_ai-training',
      purposes: ['other'],
      fetches: false,
      obeysStar: false,
      starEvidence: 'stated',
      obeysRobots: 'partly',
      status: 'draft',
      source: 'https://datatracker.ietf.org/doc/draft-kelley-aipref-training-preference-signal/',
      note: 'One name for a training preference towards all operators. Anthropic reads it; Microsoft, Google and OpenAI have said that they will.',
    },
  ),
];
