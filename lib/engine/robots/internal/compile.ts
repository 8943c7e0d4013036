import { type Directive, scanDirectives } from '../directives.ts';
import type { Robots } from '../parse.ts';
import type { Reading, Syntax } from '../readings.ts';
import { textUnder } from '../source.ts';
import { Groups } from './groups.ts';
import { Selector } from './selection.ts';

/** The file as one reading sees it. Readings with the same switches share the result. */
export function selectorOf(robots: Robots, reading: Reading): Selector {
  const { syntax, matching, naming } = reading;
  for (const selector of robots.selectors) {
    const other = selector.reading;
    if (other.syntax === syntax && other.matching === matching && other.naming === naming) return selector;
  }
  const selector = new Selector(groupsUnder(robots, syntax), reading);
  robots.selectors.push(selector);
  return selector;
}

const isExact = ({ form }: Directive): boolean => form === 'exact';

/** Readings differ only on odd files; on all others they share one set of groups. */
function groupsUnder({ source, directives: all, selectors }: Robots, syntax: Syntax): Groups {
  for (const { reading, file } of selectors) if (reading.syntax === syntax) return file;
  const text = textUnder(source, syntax);
  let directives = text === source.text ? all : scanDirectives(text);
  if (!syntax.forgiving && !directives.every(isExact)) directives = directives.filter(isExact);
  return selectors.find(({ file }) => file.directives === directives)?.file ?? new Groups(directives);
}
