import { withoutManagedLines } from '../../answers/signals/cloudflare.ts';
import { groupBy } from '../../base/text/group-by.ts';
import { parse } from '../../engine/robots/parse.ts';
import { groupsOf, sitemapsOf, starRules, writtenDelay } from '../../engine/robots/structure.ts';
import { blockOf, withoutChoices } from '../policy/ai-block.ts';
import type { Platform } from './platforms.ts';

/** A draft as a platform takes it. */
export interface PlatformFile {
  name: string;
  text: string;
  /** What is lost in this form. */
  caveat: string | null;
}

const SHOPIFY_DEFAULTS = `{% for group in robots.default_groups -%}
{{ group.user_agent }}
{% for rule in group.rules -%}
{{ rule }}
{% endfor -%}
{% if group.sitemap != blank -%}
{{ group.sitemap }}
{% endif %}
{% endfor %}`;

const asLiquid = (text: string): string => text.replace(/\{(?=[{%])/g, "{{ '{' }}");

function liquidFile(draft: string, live: string): Omit<PlatformFile, 'name'> {
  const block = blockOf(draft);
  return block && withoutChoices(draft).trim() === withoutChoices(live).trim()
    ? { text: `${SHOPIFY_DEFAULTS}\n${asLiquid(block)}\n`, caveat: null }
    : {
        text: asLiquid(draft),
        caveat: 'This replaces Shopify’s own rules, so its later changes to them will not reach your shop.',
      };
}

function nextFile(draft: string): Omit<PlatformFile, 'name'> {
  const robots = parse(draft);
  const { agents } = groupsOf(robots);
  const namesByRules = new Map<string, string[]>();
  // Next.js writes no empty rule, and a group without one would join the next. So each crawler's groups are merged.
  for (const [, named] of groupBy(agents, ({ name }) => name)) {
    const [{ value: name, isStar }] = named;
    const patterns = (key: string): string[] => [
      ...new Set(
        named.flatMap(({ group }) =>
          group.rules.filter((rule) => rule.key === key).map(({ value }) => value),
        ),
      ),
    ];
    const [allow, disallow] = [patterns('allow'), patterns('disallow')];
    const crawlDelay = (isStar ? starRules(robots)?.delay : writtenDelay(robots, { token: name }))?.seconds;
    const rules = Object.entries({
      allow: allow.length + disallow.length > 0 ? allow : ['/'],
      disallow,
      crawlDelay,
    })
      .filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value))
      .map(([key, value]) => `        ${key}: ${JSON.stringify(value)},\n`)
      .join('');
    namesByRules.set(rules, [...(namesByRules.get(rules) ?? []), name]);
  }
  const rules = [...namesByRules].map(
    ([lines, names]) => `      {\n        userAgent: ${JSON.stringify(names)},\n${lines}      },\n`,
  );
  const sitemaps = sitemapsOf(robots);
  return {
    text: `import type { MetadataRoute } from "next";\n\nexport default function robots(): MetadataRoute.Robots {\n  return {\n    rules: [\n${rules.join('')}    ],\n${sitemaps.length > 0 ? `    sitemap: ${JSON.stringify(sitemaps)},\n` : ''}  };\n}\n`,
    caveat:
      'robots.ts cannot hold comments or Content-Signal lines. To keep them, download the draft and save it as public/robots.txt instead.',
  };
}

/** Both texts have `\n` line ends. Null where the platform takes no file. */
export function fileFor({ form }: Platform, draft: string, live: string): PlatformFile | null {
  const own = withoutManagedLines(draft);
  if (form === 'setting') return null;
  if (form === 'liquid') return { name: 'robots.txt.liquid', ...liquidFile(own, withoutManagedLines(live)) };
  return form === 'next'
    ? { name: 'robots.ts', ...nextFile(own) }
    : { name: 'robots.txt', text: own, caveat: null };
}

/** `aim` says in a sentence what the change is for. */
export const developerNote = (
  origin: string,
  aim: string,
  { steps }: Platform,
  file: PlatformFile | null,
): string =>
  [
    `Please update ${origin}/robots.txt. ${aim}`,
    steps.map((step, index) => `${index + 1}. ${step}`).join('\n'),
    'Tell me when it is live, and I will check it.',
    ...(file ? [`--- ${file.name} ---\n${file.text}`] : []),
  ].join('\n\n');
