// A site that answers 200 for any address gives itself away in no language. So it is asked for one that cannot exist.

import { LANGUAGE_PART } from '../../base/url/language.ts';
import { originOf, pathOf } from '../../base/url/parse.ts';
import { areCopies } from '../page/fingerprint.ts';
import type { Served } from '../page/page.ts';

const HOME_PATH = new RegExp(`^/(?:${LANGUAGE_PART}(?:/|$))?(?:(?:index|default|home)(?:\\.\\w+|/)?)?$`, 'i');
const MADE_UP_NAME = 'robots-inspector-no-such-page';
/** An apology is shorter than this. */
const APOLOGY_WORDS = 100;

export const isHomeUrl = (url: string): boolean => HOME_PATH.test(pathOf(url).split('?', 1)[0] as string);
export const isMadeUpUrl = (url: string): boolean => url.endsWith(MADE_UP_NAME);

/** In the page's top folder, where the same code is likely to answer. */
export const madeUpUrlFor = (url: string): string =>
  originOf(url) + (/^\/[^/?]+\/(?=[^?])/.exec(pathOf(url))?.[0] ?? '/') + MADE_UP_NAME;

export const isSamePage = (a: Served, b: Served | null | undefined): boolean =>
  Boolean(a.fingerprint && b?.fingerprint && areCopies(a.fingerprint, b.fingerprint)) &&
  a.page?.document?.content?.title === b?.page?.document?.content?.title;

/** An app sends one shell for every address, and its script then shows the right page. */
export const mayBeFallback = ({ url, status, isShell, page }: Served): boolean =>
  status === 200 && !isShell && Boolean(page?.document?.content) && !isHomeUrl(url);

/** Whether the answer for a made-up address could tell anything about this page. */
export const wantsMadeUp = (served: Served, home: Served | null): boolean =>
  mayBeFallback(served) &&
  ((served.page?.document?.content?.words ?? 0) < APOLOGY_WORDS || isSamePage(served, home)) &&
  home?.url !== served.url;
