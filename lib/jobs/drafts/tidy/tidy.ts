import { SIGNAL_KEYS } from '../../../answers/signals/ai/signal-lines.ts';
import { encodeText, type FileContent, hasRawBytes, toBytes } from '../../../base/text/encoding.ts';
import { clip, count, listOf, quote } from '../../../base/text/phrases.ts';
import { Budget } from '../../../engine/analysis/budget.ts';
import { flippingPaths } from '../../../engine/analysis/compare.ts';
import type { KnownCrawler } from '../../../engine/crawlers/types.ts';
import { joinLines, type Line, linesWithEnds } from '../../../engine/robots/lines.ts';
import { parse, type Robots } from '../../../engine/robots/parse.ts';
import { READINGS, type Reading } from '../../../engine/robots/readings.ts';
import { crawlerRules, rulebookOf } from '../../../engine/robots/structure.ts';
import { crawlersToCompare } from '../../compare/crawlers.ts';
import { findCoveredRules } from './covered-rules.ts';
import { findEqualGroups, type GroupLines, mergeGroups } from './equal-groups.ts';

/** More than other questions get, since it asks about every rule and then proves the result. */
const TIDY_STEPS = 45_000_000;

export interface TidyEdit {
  kind: 'covered_rule' | 'equal_groups';
  /** The lines of the input that it removes or moves. */
  lines: number[];
  reason: string;
}

export interface Tidied {
  output: Uint8Array;
  edits: TidyEdit[];
  /** Why the file was not tidied. Null if it was, or needed nothing. */
  leftAlone: 'cut_off' | 'undecodable' | 'not_proved' | null;
}

export const LEFT_ALONE: Record<NonNullable<Tidied['leftAlone']>, string> = {
  cut_off: 'It is over 500 KiB. Removing lines would bring in rules that crawlers do not read now.',
  undecodable: 'It is not plain UTF-8 text, so its rules may not be what they seem.',
  not_proved: 'It is too complex to prove that a tidy changes nothing.',
};

/** Another program writes the lines between such comments, as Cloudflare and our AI policy do. */
function generatedLines(lines: readonly Line[]): number[] {
  let isInside = false;
  return lines.flatMap(({ text, number }) => {
    const mark = /^# ?(BEGIN|END) (?:Cloudflare|AI policy)/i.exec(text)?.[1];
    if (mark) isInside = mark.toUpperCase() === 'BEGIN';
    return isInside ? [number] : [];
  });
}

/** Whether every crawler keeps its verdicts, delay and signals, in every reading. */
function isProvedEqual(before: Robots, after: Robots, crawlers: KnownCrawler[], budget: Budget): boolean {
  const keys = (['crawl-delay', ...SIGNAL_KEYS] as const).filter((key) =>
    before.directives.some((each) => each.key === key),
  );
  const compared = new Set<string>();
  const isEqualFor = (crawler: KnownCrawler, reading: Reading): boolean => {
    const [was, is] = [before, after].map((robots) => {
      const lines = keys.flatMap((key) => crawlerRules(robots, crawler, reading)?.records(key) ?? []);
      budget.spend(100 + 20 * lines.length);
      return [...new Set(lines.map(({ key, value }) => key + value))].sort().join('\n');
    });
    const [old, now] = [rulebookOf(before, crawler, reading), rulebookOf(after, crawler, reading)];
    const isNew = compared.size < compared.add(`${old.key} ${now.key}`).size;
    return was === is && !(isNew && flippingPaths(old, now, budget).length > 0) && budget.isComplete;
  };
  return Object.values(READINGS).every((reading) =>
    crawlers.every((crawler) => isEqualFor(crawler, reading)),
  );
}

/**
 * Removes rules that others cover, and merges groups that say the same. Other lines keep their
 * bytes. To decline an edit, pass its lines as `keep`.
 */
export function tidy(input: FileContent, { keep = [] }: { keep?: readonly number[] } = {}): Tidied {
  const bytes = toBytes(input);
  const original = parse(bytes);
  const { text, truncated } = original.source;
  const unchanged = (leftAlone: Tidied['leftAlone']): Tidied => ({ output: bytes, edits: [], leftAlone });
  if (truncated) return unchanged('cut_off');
  if (hasRawBytes(text) || text.includes('\0') || original.isHtml || original.isRtf)
    return unchanged('undecodable');

  const { crawlers, isAll } = crawlersToCompare([original]);
  if (!isAll) return unchanged('not_proved');

  let lines = linesWithEnds(text);
  const generated = new Set(generatedLines(lines));
  const fixed = new Set([...keep, ...generated]);
  const lineAt = (line: number): Line => lines[line - 1] as Line;
  const isFixed = (line: number): boolean => fixed.has(lineAt(line).number);
  const shown = (line: number): string => quote(lineAt(line).text.trim());
  const budget = new Budget(TIDY_STEPS);
  const edits: TidyEdit[] = [];

  // Each kind of edit can make room for more, so go on until none is found.
  for (
    let robots = original;
    budget.spend(5 * text.length);
    robots = parse(lines.map((line) => line.text).join('\n'))
  ) {
    const covered = findCoveredRules(
      robots,
      lines,
      isFixed,
      (line) => generated.has(lineAt(line).number),
      budget,
    );
    const sets = covered.size > 0 ? [] : findEqualGroups(robots, lines, isFixed);
    if (covered.size + sets.length === 0) break;
    for (const [line, first] of covered) {
      let cover = first;
      while (covered.has(cover)) cover = covered.get(cover) as number;
      const reason =
        shown(line) === shown(cover)
          ? `${shown(line)} repeats line ${lineAt(cover).number}.`
          : `${shown(line)} is covered by ${shown(cover)} on line ${lineAt(cover).number}.`;
      edits.push({ kind: 'covered_rule', lines: [lineAt(line).number], reason });
    }
    for (const [target, ...others] of sets as [GroupLines, ...GroupLines[]][]) {
      const names = [...new Set(others.flatMap(({ agents }) => agents.map(({ value }) => clip(value))))];
      edits.push({
        kind: 'equal_groups',
        lines: others
          .flatMap(({ first, last }) => lines.slice(first - 1, last).map(({ number }) => number))
          .sort((a, b) => a - b),
        reason: `${count(others.length, 'group says', 'groups say')} the same as the one on line ${lineAt(target.first).number}, which takes in ${listOf(names)}.`,
      });
    }
    lines = covered.size > 0 ? lines.filter((_, index) => !covered.has(index + 1)) : mergeGroups(lines, sets);
  }

  if (!budget.isComplete) return unchanged('not_proved');
  if (edits.length === 0) return unchanged(null);
  const mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? '\ufeff' : '';
  const output = encodeText(mark + joinLines(lines));
  if (!isProvedEqual(original, parse(output), crawlers, budget)) return unchanged('not_proved');
  return {
    output,
    edits: edits.sort((a, b) => (a.lines[0] as number) - (b.lines[0] as number)),
    leftAlone: null,
  };
}
