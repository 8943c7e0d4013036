import { page, type Site, serve } from '../support/site.ts';

const robotsTxt = (origin: string): string => `# Lantern & Leaf, a tea shop that exists only in this demo

User-agent: *
Content-Signal: search=yes, ai-train=no
Crawl-delay: 5
Allow: /shop/
Disallow: /shop/cart
Disallow: /account/
Disallow: /*?sort=

# No model training, please
User-agent: GPTBot
User-agent: ClaudeBot
User-agent: CCBot
User-agent: Google-Extended
User-agent: Applebot-Extended
User-agent: meta-externalagent
Disallow: /
Allow: /press/

User-agent: bingbot
Dissallow: /drafts/

Sitemap: ${origin}/sitemap.xml
`;

const PAGES = {
  '/': 'The front page: open to search, closed to training',
  '/shop/cart?step=2': 'The cart: blocked for Googlebot',
  '/shop/oolong': 'A product with a canonical',
  '/shop/?sort=price': 'A sorted list: blocked by a wildcard',
  '/press/': 'The press kit: open to everyone',
  '/thanks': 'A page that says noindex',
  '/account/orders': 'A noindex that a Disallow hides',
};

const STYLE =
  '<style>body{font:17px/1.7 system-ui;max-width:38em;margin:12vh auto;padding:0 1em}:root{color-scheme:light dark}</style>';
const BODY = `<h1>Lantern &amp; Leaf</h1>
<p>Follow a link, watch the badge on the toolbar icon, and click the icon for the reasons.</p>
<ul>${Object.entries(PAGES)
  .map(([path, text]) => `<li><a href="${path}">${text}</a></li>`)
  .join('')}</ul>
<p><a href="/robots.txt">robots.txt</a> · <a href="/partner" rel="sponsored nofollow">A paid link</a></p>`;

export async function serveDemo(host = '127.0.0.1'): Promise<Site> {
  const shown = (head = '', headers = {}) =>
    page(BODY, `<title>Lantern &amp; Leaf</title>${STYLE}${head}`, headers);
  const site = await serve(
    Object.fromEntries([...Object.keys(PAGES), '/partner'].map((path) => [path.split('?')[0], shown()])),
    { host },
  );
  const entries = Object.keys(PAGES).map((path) => `<url><loc>${site.url(path)}</loc></url>`);
  Object.assign(site.routes, {
    '/robots.txt': robotsTxt(site.origin),
    '/sitemap.xml': {
      headers: { 'content-type': 'application/xml' },
      body: `<urlset>${entries.join('')}</urlset>`,
    },
    '/shop/oolong': shown(
      '<link rel="canonical" href="/shop/oolong"><meta name="robots" content="max-snippet:160">',
    ),
    '/thanks': shown('', { 'x-robots-tag': 'noindex' }),
    '/account/orders': shown('<meta name="robots" content="noindex, nofollow">'),
  });
  return site;
}
