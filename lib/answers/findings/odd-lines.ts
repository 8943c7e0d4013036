import { distance } from 'fastest-levenshtein';
import {
  CORE_KEYS,
  type Directive,
  EXTENSION_KEYS,
  type Key,
  scanDirectives,
  spellKey,
} from '../../engine/robots/directives.ts';

export interface OddLine {
  line: number;
  cause: 'invisible' | 'colon' | 'misspelled' | 'proposed' | 'unknown';
  text: string;
  /** The line as it was probably meant. */
  fixed: string;
  /** No other meaning is likely. */
  certain: boolean;
  /** Google's parser reads it anyway. */
  forgiven: boolean;
}

const KEYS: readonly Key[] = [...CORE_KEYS, ...EXTENSION_KEYS];
const ZERO_WIDTH = /[\p{Cf}\0]/gu;
const ODD_SPACE = /[^\P{Zs} ]/gu;
const UNUSUAL = /[^\t -~]/;

export function findOddLines(lines: readonly string[], directives: readonly Directive[]): OddLine[] {
  const odd: OddLine[] = [];
  let next = 0;
  lines.forEach((text, index) => {
    const line = index + 1;
    const directive = directives[next]?.line === line ? directives[next++] : undefined;
    if (directive?.form === 'exact' && !UNUSUAL.test(text)) return;
    const hash = text.indexOf('#');
    const content = hash < 0 ? text : text.slice(0, hash);
    const found = diagnose(content, directive);
    if (!found) return;
    const forgiven = directive !== undefined && directive.form !== 'exact';
    odd.push({ ...found, line, text, forgiven, fixed: found.fixed + text.slice(content.length) });
  });
  return odd;
}

type Diagnosis = Pick<OddLine, 'cause' | 'fixed' | 'certain'>;

function diagnose(content: string, directive: Directive | undefined): Diagnosis | null {
  const plain = withoutInvisible(content, directive);
  if (plain.trim() === '') return null;
  if (plain !== content && (directive || scanDirectives(plain).length > 0)) {
    return { cause: 'invisible', fixed: plain, certain: true };
  }
  if (directive?.form === 'exact') return null;

  const [, indent, name = '', separator, value = ''] =
    /^(\s*)(user[ =.]agent|[a-z][\w-]*)(\s*[:：;=]\s*|\s+|(?=\/))(.*)$/is.exec(content.slice(0, 4096)) ?? [];
  // Such as DisallowAITraining. Respelling it would block every crawler.
  if (/^(?:dis)?allow[\w-]*?(?:ai|llm|train|[\w-]{3})/i.test(name) && separator?.includes(':'))
    return { cause: 'proposed', fixed: content, certain: false };
  const exact = KEYS.find((key) => key === name.toLowerCase());
  const hasColon = separator?.includes(':');
  const key = directive?.key ?? exact ?? (hasColon ? nearestKey(name.toLowerCase()) : undefined);
  // "Allow all crawlers" is a comment that lost its `#`, not a rule that lost its colon.
  const isProse = !directive && separator?.trim() === '' && /\S\s+\S/.test(value);
  if (!key || !name || isProse || content.length > 4096) {
    return { cause: directive ? 'misspelled' : 'unknown', fixed: content, certain: false };
  }
  if (exact) {
    const isPath = /^[/*]/.test(value) || !exact.endsWith('allow');
    return { cause: 'colon', fixed: `${indent}${name}: ${value}`, certain: isPath };
  }
  const certain = distance(name.toLowerCase(), key) <= 2;
  return { cause: 'misspelled', fixed: `${indent}${spellKey(key)}: ${value}`, certain };
}

/** Inside a path these characters may be meant: Persian words hold a zero-width non-joiner. */
function withoutInvisible(content: string, directive: Directive | undefined): string {
  if (!UNUSUAL.test(content)) return content;
  const clean = (text: string): string => text.replace(ZERO_WIDTH, '').replace(ODD_SPACE, ' ');
  const first = directive && directive.key !== 'user-agent' ? content.search(/[/*]/) : -1;
  if (first < 0) return clean(content);
  let last = content.length;
  while (last > first && clean(content.charAt(last - 1)).trim() === '') last--;
  return clean(content.slice(0, first)) + content.slice(first, last) + clean(content.slice(last));
}

function nearestKey(name: string): Key | undefined {
  const squeezed = (text: string): string => text.replace(/[-_ =.]/g, '');
  const sorted = (text: string): string => [...text].sort().join('');
  return KEYS.find((key) => {
    if (Math.abs(key.length - name.length) > 2 || key === 'host') return false;
    return (
      distance(squeezed(name), squeezed(key)) <= (key.length > 7 ? 2 : 1) || sorted(name) === sorted(key)
    );
  });
}
