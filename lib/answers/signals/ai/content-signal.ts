import { AI_USES } from '../../../engine/crawlers/purposes.ts';
import { headerValues } from '../../../net/fetch/transport.ts';
import { audiencesOf, linesMatching, longestOnly } from './audiences.ts';
import { VOCABULARIES } from './signal-lines.ts';
import type { SignalSources, Statement } from './statement.ts';

function valuesOf(preferences: string, key: string): ('yes' | 'no')[] {
  return preferences
    .toLowerCase()
    .split(',')
    .flatMap((pair) => {
      const [name, value] = pair.split('=').map((part) => part.trim());
      return name === key && (value === 'yes' || value === 'no') ? [value] : [];
    });
}

/** Cloudflare's line and header. Nothing says how a conflict ends, so it is reported as one. */
export function contentSignals({ robots, page, url }: SignalSources): Statement[] {
  return AI_USES.flatMap((use) => {
    const key = VOCABULARIES['content-signal'].labels[use] as string;
    return audiencesOf(robots, 'content-signal', use, url).flatMap(({ name, lines, tokens }): Statement[] => {
      const speaks = (preferences: string): boolean => valuesOf(preferences, key).length > 0;
      const chosen = longestOnly(linesMatching(lines, url).filter(({ preferences }) => speaks(preferences)));
      const headers =
        name === null ? headerValues(page.response?.headers ?? [], 'content-signal').filter(speaks) : [];
      const texts = [...chosen.map(({ preferences }) => preferences), ...headers];
      const [first, second] = new Set(texts.flatMap((text) => valuesOf(text, key)));
      if (!first) return [];
      return [
        {
          signal: 'content-signal',
          use,
          says: second ? 'conflict' : first,
          audience: name,
          ...(headers.length === 0 && { reaches: tokens }),
          written: `Content-Signal: ${key}=${first}${second ? `, ${key}=${second}` : ''}`,
          lines: chosen.map(({ directive }) => directive.line),
          meaning: second
            ? 'Says both yes and no. Nothing defines which one counts.'
            : `${first === 'yes' ? 'Permits' : 'Refuses'} ${key === 'ai-train' ? 'training' : 'use as live input to a model'}.`,
          committed: 'Only Cloudflare’s own crawl service has committed to it.',
        },
      ];
    });
  });
}
