// Stand-ins for hosted platforms. Each `publish` does to the file what the platform would.

import { page } from '../../scripts/support/site.ts';

const WORDPRESS = 'User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n';
const SHOPIFY =
  '# we use Shopify as our ecommerce platform\n\nUser-agent: *\nDisallow: /cart\nDisallow: /*?q=\n';
const AI_NAMES = ['ClaudeBot', 'Google-Extended', 'GPTBot', 'ChatGPT-User', 'CCBot']
  .map((name) => `User-agent: ${name}\n`)
  .join('');
const squarespace = (rule) =>
  `# Squarespace Robots Txt\n\n${AI_NAMES}${rule}User-agent: *\nDisallow: /config\n`;
export const MANAGED =
  '# A notice.\n\n# BEGIN Cloudflare Managed content\n\nUser-agent: CCBot\nDisallow: /\n\n# END Cloudflare Managed Content\n\n';

export const STAND_INS = {
  WordPress: { file: WORDPRESS, publish: (text) => text },
  Shopify: {
    file: SHOPIFY,
    home: page(undefined, '', { 'x-shopid': '1', server: 'cloudflare' }),
    publish: (liquid) => liquid.replace(/^\{% for group[\s\S]*\{% endfor %\}/, () => SHOPIFY),
  },
  Squarespace: { file: squarespace(''), publish: () => squarespace('Disallow: /\n\n') },
  'Another platform': {
    file: `${MANAGED}User-agent: *\nDisallow: /cart\n`,
    home: page(undefined, '', { 'cf-ray': '1' }),
    publish: (text) => MANAGED + text,
  },
};
