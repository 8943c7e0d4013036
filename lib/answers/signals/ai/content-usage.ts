import { parseDictionary, Token } from 'structured-headers';
import type { AiUse } from '../../../engine/crawlers/purposes.ts';
import { headerValues } from '../../../net/fetch/transport.ts';
import { audiencesOf, linesMatching, longestOnly } from './audiences.ts';
import { VOCABULARIES } from './signal-lines.ts';
import type { SignalSources, Statement } from './statement.ts';

function tokenFor(preferences: string, label: string): string | null {
  try {
    const value = parseDictionary(preferences).get(label)?.[0];
    return value instanceof Token ? value.toString() : null;
  } catch {
    // One bad key makes every category unknown.
    return null;
  }
}

/** The IETF aipref drafts: the longest path is chosen, then any `n` beats any `y`. */
export function contentUsage({ robots, page, url }: SignalSources): Statement[] {
  const header = headerValues(page.response?.headers ?? [], 'content-usage').join(', ');
  return (Object.entries(VOCABULARIES['content-usage'].labels) as [AiUse, string][]).flatMap(([use, label]) =>
    audiencesOf(robots, 'content-usage', use, url).flatMap(
      ({ name, lines, mayCrawl, tokens: reaches }): Statement[] => {
        const chosen = mayCrawl ? longestOnly(linesMatching(lines, url)) : [];
        if (name !== null && chosen.length === 0) return [];
        const tokens = [header, ...chosen.map(({ preferences }) => preferences)].map((text) =>
          tokenFor(text, label),
        );
        const token = tokens.includes('n') ? 'n' : tokens.includes('y') ? 'y' : null;
        if (!token) return [];
        return [
          {
            signal: 'content-usage',
            use,
            says: token === 'y' ? 'yes' : 'no',
            audience: name,
            ...(tokens[0] !== token && { reaches }),
            written: `Content-Usage: ${label}=${token}`,
            lines: chosen
              .filter((_, index) => tokens[index + 1] === token)
              .map(({ directive }) => directive.line),
            meaning: `${token === 'y' ? 'Permits' : 'Refuses'} ${use === 'ai-training' ? 'training' : 'use in generated answers'}${tokens[0] === token ? ', in the page’s header' : ''}.`,
            committed: 'An IETF draft. No operator is known to have committed to it.',
          },
        ];
      },
    ),
  );
}
