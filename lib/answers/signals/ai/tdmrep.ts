import { shapeOf } from '../../../engine/robots/structure.ts';
import { type Fetched, isSuccess } from '../../../net/fetch/resource.ts';
import { headerValue } from '../../../net/fetch/transport.ts';
import type { SignalSources, Statement } from './statement.ts';

export const TDMREP_PATH = '/.well-known/tdmrep.json';

interface TdmEntry {
  location: string;
  'tdm-reservation'?: unknown;
  'tdm-policy'?: unknown;
}

/** Null unless the answer is a JSON array, as the protocol requires. */
export function readTdmFile({ status, body }: Fetched): TdmEntry[] | null {
  if (!isSuccess(status)) return null;
  try {
    const entries: unknown = JSON.parse(new TextDecoder().decode(body));
    return Array.isArray(entries) ? entries.filter((entry) => typeof entry?.location === 'string') : null;
  } catch {
    return null;
  }
}

/** In the file the first match wins. A header overrides it and a meta tag both, one property at a time. */
export function tdmReservation({ page, url, tdmrep }: SignalSources): Statement[] {
  const entry = (tdmrep ? readTdmFile(tdmrep) : null)?.find(({ location }) => shapeOf(location).matches(url));
  const places = (name: 'tdm-reservation' | 'tdm-policy'): [place: string, value: string][] =>
    Object.entries({
      'a meta tag': page.document?.metas.find((meta) => meta.name.toLowerCase() === name)?.content,
      'a header': headerValue(page.response?.headers ?? [], name),
      'tdmrep.json': entry?.[name],
    }).flatMap(([place, value]) =>
      typeof value === 'string' || typeof value === 'number' ? [[place, String(value).trim()]] : [],
    );

  const [place, value] = places('tdm-reservation').find(([, each]) => each === '0' || each === '1') ?? [];
  if (!place) return [];
  const policy = value === '1' ? places('tdm-policy')[0]?.[1] : undefined;
  return [
    {
      signal: 'tdmrep',
      use: 'ai-training',
      says: value === '1' ? 'no' : 'yes',
      audience: null,
      written: `tdm-reservation: ${value}${policy ? `, tdm-policy: ${policy}` : ''}`,
      lines: [],
      meaning: `${value === '1' ? 'Reserves' : 'Does not reserve'} text and data mining rights, in ${place} (TDMRep).`,
      committed: 'An opt-out under EU copyright law. Which operators read it is not known here.',
    },
  ];
}
