import { quote } from '../../../base/text/phrases.ts';
import { exampleOf } from '../../../engine/analysis/find-path.ts';
import { CATALOGUE } from '../../../engine/crawlers/catalogue.ts';
import type { Directive } from '../../../engine/robots/directives.ts';
import { comparedPath } from '../../../engine/robots/evaluate.ts';
import { READINGS } from '../../../engine/robots/readings.ts';
import { crawlerRules, type Group, groupsOf, shapeOf } from '../../../engine/robots/structure.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

const GOOGLES = CATALOGUE.filter(({ reading }) => reading === 'google');
const MOST_INDEX_PAGES = 200;
const LONGEST_RULE = 2000;

function escapesDisagree({ value }: Directive): string | undefined {
  // A space before another path or key has a finding of its own.
  if (!/[^\w/.*$?=&-]/.test(value) || /\s(?:[/*]|\S+:)/.test(value)) return undefined;
  const [standard, google] = [shapeOf(value), shapeOf(value, READINGS.google)];
  const mayDiffer = /%2[4a]/i.test(value) || standard.encoded !== google.encoded;
  const example = mayDiffer && value.length <= LONGEST_RULE && exampleOf(value);
  if (!example) return undefined;
  const path = !google.matches(example) && example;
  return path
    ? `By the standard this rule covers ${quote(path)}. Google compares the characters as written, so for Google it does not.`
    : undefined;
}

function indexPageDisagrees({ value }: Directive, group: Group): string | undefined {
  const directory = exampleOf(`${value.slice(0, value.lastIndexOf('/'))}/$`);
  if (!directory) return undefined;
  const [standard, google] = [READINGS.rfc9309, READINGS.google].map(
    (reading) => group.ruleList(reading.matching).winner(comparedPath(directory, reading))?.directive.key,
  );
  if (standard !== 'disallow' || google !== 'allow') return undefined;
  return `For Google, allowing an index page also allows ${quote(directory)}. By the standard that stays disallowed.`;
}

export const readingsDisagree: Check<FileSubject> = {
  id: 'readings_disagree',
  severity: 'low',
  run({ robots }) {
    const found: { line: number; effect: string | undefined }[] = [];
    let indexPages = 0;
    // Only in the groups that Google reads can its reading matter.
    for (const group of new Set(GOOGLES.flatMap((crawler) => crawlerRules(robots, crawler)?.groups ?? []))) {
      for (const rule of group.rules) {
        const isIndexPage =
          rule.key === 'allow' && rule.value.includes('/index.htm') && indexPages++ < MOST_INDEX_PAGES;
        found.push({
          line: rule.line,
          effect: escapesDisagree(rule) ?? (isIndexPage ? indexPageDisagrees(rule, group) : undefined),
        });
      }
    }
    for (const { token } of GOOGLES) {
      for (const { line, value } of groupsOf(robots, READINGS.google).naming(token, 'letters-only')) {
        if (/\d/.test(value.charAt(token.length)))
          found.push({
            line,
            effect: `Google reads ${quote(value)} as ${token}. By the standard it is another name.`,
          });
      }
    }
    const disputed = found.filter(({ effect }) => effect);
    if (!disputed[0]?.effect) return null;
    return {
      title: 'Google and the standard read a line differently',
      effect: disputed[0].effect,
      fix: 'Write paths exactly as they are when copied from the address bar (a space is %20), and names exactly as documented.',
      lines: linesOf(disputed),
    };
  },
};
