// What the policy's form does to its file. Comments, and all that the form does not show, stay.

import { type Document, isMap, isSeq, parseDocument } from 'yaml';
import type { AiUse } from '../../engine/crawlers/purposes.ts';
import type { Stance } from './ai-preferences.ts';
import { USE_KEYS } from './policy.ts';

export type Wanted = 'allowed' | 'disallowed';

function edited(text: string, edit: (document: Document) => void): string {
  const document = parseDocument(text.trim() ? text : 'version: 1\n');
  edit(document);
  return document.toString({ flowCollectionPadding: false });
}

/** An empty value goes, and with it each section that it leaves empty. */
function setIn(document: Document, path: (string | number)[], value: string | string[] | undefined): void {
  if (value?.length) {
    document.setIn(path, Array.isArray(value) ? document.createNode(value, { flow: true }) : value);
    return;
  }
  if (document.hasIn(path)) document.deleteIn(path);
  const section = path.length > 1 && document.getIn(path.slice(0, -1));
  if ((isMap(section) || isSeq(section)) && section.items.length === 0)
    setIn(document, path.slice(0, -1), undefined);
}

export const withStance = (
  text: string,
  use: AiUse,
  stance: Stance | undefined,
  exceptions: string[] = [],
): string =>
  edited(text, (document) => {
    setIn(document, ['ai', 'except', USE_KEYS[use]], stance && exceptions);
    setIn(document, ['ai', USE_KEYS[use]], stance);
  });

/** Where the first expectation of search engines in general stands, or would be added. */
function searchEntry(document: Document): (string | number)[] {
  const list = document.get('expect');
  const items = isSeq(list) ? list.items : isMap(list) ? [list] : [];
  if (isMap(list)) document.set('expect', document.createNode(items));
  const at = items.findIndex((item) => isMap(item) && !item.has('crawlers') && !item.has('except'));
  return ['expect', at < 0 ? items.length : at];
}

export function searchPathsIn(text: string, wanted: Wanted): string[] {
  const document = parseDocument(text);
  const value = document.contents && document.getIn([...searchEntry(document), wanted]);
  return isSeq(value) ? value.items.map(String) : value ? [String(value)] : [];
}

export const withSearchPaths = (text: string, wanted: Wanted, patterns: string[]): string =>
  edited(text, (document) => setIn(document, [...searchEntry(document), wanted], patterns));
