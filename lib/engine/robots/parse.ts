import { type FileContent, hasRawBytes } from '../../base/text/encoding.ts';
import { type Directive, isRule, scanDirectives } from './directives.ts';
import type { Selector } from './internal/selection.ts';
import { readSource, type Source } from './source.ts';

/** A parsed robots.txt. Pass it to `evaluate`; it has no public members. */
export class Robots {
  /** @internal */
  readonly source: Source;
  /**
   * Every line that some crawler understands, misspelled ones included.
   * @internal
   */
  readonly directives: readonly Directive[];
  /**
   * Filled by `selectorOf`, as readings are used.
   * @internal
   */
  readonly selectors: Selector[] = [];
  private problem?: 'no_directives' | 'invalid_encoding' | null;

  /** @internal */
  constructor(source: Source) {
    this.source = source;
    this.directives = scanDirectives(source.text);
  }

  /** @internal */
  get isHtml(): boolean {
    return HTML_START.test(this.source.text.slice(0, 2048));
  }

  /** @internal */
  get isRtf(): boolean {
    return this.source.text.startsWith('{\\rtf');
  }

  /**
   * Why the file may not say what its author meant.
   * @internal
   */
  get unreadable(): 'no_directives' | 'invalid_encoding' | null {
    if (this.problem === undefined) this.problem = this.findProblem();
    return this.problem;
  }

  private findProblem(): 'no_directives' | 'invalid_encoding' | null {
    const { text, truncated } = this.source;
    // A script in a web page can hold `allow: true` or `userAgent: …` by chance, but no group.
    const isDocument = this.isRtf || (this.isHtml && !this.directives.some(isExactUserAgent));
    const known = isDocument ? [] : this.directives;
    if (known.length === 0) return truncated || /\S/.test(text) ? 'no_directives' : null;
    return hasRawBytes(text) && known.some(isGarbled) ? 'invalid_encoding' : null;
  }
}

const HTML_START =
  /^\s*(?:<!--[^>]*>\s*)*<(?:!doctype|html|head|body|meta|script|title|div|h1|pre|p[ >]|br|\?xml)/i;

const isExactUserAgent = ({ key, form }: Directive): boolean => key === 'user-agent' && form === 'exact';

export const isGarbled = (directive: Directive): boolean =>
  (isRule(directive) || directive.key === 'user-agent') && hasRawBytes(directive.value);

/** Reads the first 512,000 bytes of a robots.txt. It never throws, whatever they hold. */
export const parse = (input: FileContent): Robots => new Robots(readSource(input));

/** `lint` and `tidy` take text, so a caller easily passes it to the functions that do not. */
export function parsed(robots: Robots): Robots {
  if (robots instanceof Robots) return robots;
  throw new TypeError('Expected the result of parse().');
}
