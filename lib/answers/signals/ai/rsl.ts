import { parseUrl } from '../../../base/url/parse.ts';
import { AI_USES } from '../../../engine/crawlers/purposes.ts';
import type { Directive } from '../../../engine/robots/directives.ts';
import { linksWithRel } from '../links.ts';
import { audiencesOf } from './audiences.ts';
import { globalLicences } from './signal-lines.ts';
import type { SignalSources, Statement } from './statement.ts';

const MOST_LICENCES = 5;

/** RSL 1.0. Lines above the first group are global, and a group's own lines replace them. */
export function rslLicences({ robots, page, url }: SignalSources): Statement[] {
  const isLicence = ({ key, value }: Directive): boolean => key === 'license' && parseUrl(value) !== null;
  const global = robots ? globalLicences(robots).filter(isLicence) : [];
  const inPage = linksWithRel(page, 'license')
    .filter(({ type }) => type === 'application/rsl+xml')
    .map(({ href }) => `rel="license" ${href}`);
  if (page.document?.hasInlineRsl) inPage.push('<script type="application/rsl+xml">');

  return AI_USES.flatMap((use) => {
    const statement = (written: string, lines: number[], audience: string | null): Statement => ({
      signal: 'rsl',
      use,
      says: 'note',
      audience,
      written,
      lines,
      meaning: 'Offers a licence (RSL). Its terms are not read here.',
      committed: 'No operator is known to have committed to it.',
    });
    const inFile = audiencesOf(robots, 'license', use, url).flatMap(({ name, lines }) => {
      const own = lines.filter(isLicence);
      const licences = own.length === 0 && name === null ? global : own;
      return licences.map(({ value, line }) => statement(`License: ${value}`, [line], name));
    });
    return [...inFile, ...inPage.map((written) => statement(written, [], null))].slice(0, MOST_LICENCES);
  });
}
