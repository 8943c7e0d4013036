import { robotsOf } from '../../net/snapshot/snapshot.ts';
import type { SiteEvidence } from './evidence.ts';
import { pageOf } from './page.ts';

/** Where a platform has a setting for a cause. `site` is for a whole site, and `pages` for some of it. */
interface PlatformFixes {
  /** Is tried on robots.txt, and on the addresses of the pages' styles and scripts. */
  mark: RegExp;
  site?: Record<string, string>;
  pages?: Record<string, string>;
}

const SITE_ADDRESS = 'In WordPress, check the Site Address under Settings > General.';

const PLATFORMS: PlatformFixes[] = [
  {
    mark: /\/wp-(?:content|includes|admin)\//,
    site: {
      noindex:
        'In WordPress, open Settings > Reading, and untick “Discourage search engines from indexing this site”.',
      canonical_elsewhere: SITE_ADDRESS,
      page_redirects: SITE_ADDRESS,
      page_error: 'In WordPress, saving Settings > Permalinks writes the server’s rules again.',
    },
    pages: {
      noindex:
        'In WordPress, the SEO plugin sets this for each type of content, and in each page’s advanced settings.',
      login_required: 'In WordPress, set the post’s Visibility to Public.',
    },
  },
  {
    mark: /cdn\.shopify\.com|\/cdn\/shop\/|^# (?:we use Shopify|Shopify storefront)/im,
    site: { login_required: 'In Shopify, remove the password under Online Store > Preferences.' },
    pages: {
      noindex: 'In Shopify, look for the metafield seo.hidden, and for a robots tag in theme.liquid.',
      blocked_by_robots: 'In Shopify, the rules are in the theme’s robots.txt.liquid.',
    },
  },
  {
    mark: /\/_next\/static\//,
    site: {
      noindex:
        'In Next.js, look for robots in the root layout’s metadata, and for an X-Robots-Tag in next.config or the middleware.',
      canonical_elsewhere:
        'In Next.js, check metadataBase. A canonical in the root layout is inherited by every page.',
    },
    pages: {
      noindex: 'In Next.js, look for robots in the route’s metadata. notFound() adds a noindex too.',
      canonical_elsewhere:
        'In Next.js, a layout’s alternates.canonical is inherited by each page that sets none.',
      canonical_ignored:
        'In Next.js, a dynamic page streams its metadata into the body. Set htmlLimitedBots to /.*/ in next.config to keep it in the head.',
    },
  },
  {
    mark: /\/load\.php\?/,
    site: {
      noindex: 'In MediaWiki, check $wgDefaultRobotPolicy.',
      canonical_elsewhere: 'In MediaWiki, check $wgCanonicalServer.',
    },
  },
  {
    mark: /squarespace(?:-cdn)?\.com|^# Squarespace Robots Txt/im,
    site: { blocked_by_robots: 'In Squarespace, check Settings > Crawlers.' },
    pages: {
      noindex: 'In Squarespace, switch off “Hide page from search results” in the page’s SEO settings.',
    },
  },
];

/** The platform's own setting for a cause, or '' where we know of none. */
export function platformFixesFor({
  pages,
  file,
}: SiteEvidence): (cause: string, isSiteWide: boolean) => string {
  const resources = pages
    .slice(0, 20)
    .flatMap((page) => pageOf(page)?.document?.resources.map(({ url }) => url) ?? []);
  const signs = [(file && robotsOf(file)?.source.text) ?? '', ...resources].join('\n');
  const platform = PLATFORMS.find(({ mark }) => mark.test(signs));
  return (cause, isSiteWide) =>
    (isSiteWide ? platform?.site?.[cause] : undefined) ?? platform?.pages?.[cause] ?? '';
}
