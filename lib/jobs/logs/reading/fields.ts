import { mayBeForwarded } from '../addresses.ts';
import type { LogEntry } from './entry.ts';
import { FIELD_NAMES, type Field, QUIRKS, type Quirks } from './formats.ts';

const MEANINGS = new Map(
  Object.entries(FIELD_NAMES).flatMap(([field, names]) =>
    names.split(' ').map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** A nested name, such as `proxy.host`, goes by its last two parts, or else by its last. */
export function meaningOf(name: string): { field: Field; rank: number } | undefined {
  const parts = name.split('.');
  return MEANINGS.get(plain(parts.slice(-2).join(''))) ?? MEANINGS.get(plain(parts.at(-1) as string));
}

/** Turns a line's values into an entry. */
export type Mapping = (values: readonly unknown[]) => LogEntry;

/** Tells HAProxy's captured headers apart by their looks. */
function capturedHeaders(joined: string): Pick<LogEntry, 'userAgent' | 'host' | 'forwarded'> {
  const values = joined.split('|').map((value) => value.trim());
  const forwarded = values.find((value) => mayBeForwarded(value.split(','))) ?? '';
  const host =
    values.find((value) => value !== forwarded && /^(?:[\w-]+\.)+[a-z][\w-]*(?::\d+)?$/i.test(value)) ?? '';
  // A referrer, an Accept or an Accept-Language
  const isOther = (value: string): boolean =>
    value === forwarded ||
    value === host ||
    /^(?:https?:\/\/|(?:text|application|image|\*)\/|[a-z]{2}(?:-\w+)?(?:[,;]|$))/i.test(value);
  const [userAgent = ''] = values.filter((value) => !isOther(value)).sort((a, b) => b.length - a.length);
  return { userAgent, host, forwarded };
}

export function mappingFor(places: Partial<Record<Field, number[]>>, quirks: Quirks = {}): Mapping {
  return (values) => {
    function text(field: Field): string {
      for (const place of places[field] ?? []) {
        const value = String(values[place] ?? '').trim();
        if (value !== '' && value !== '-') return value;
      }
      return '';
    }
    const time = text('time');
    return {
      userAgent: places.userAgent ? text('userAgent') : null,
      request: text('request'),
      query: text('query'),
      time: /^\d\d?:|^$/.test(time) ? `${text('date')} ${time}`.trim() : time,
      status: text('status'),
      bytes: text('bytes'),
      address: quirks.endsInPort ? text('address').replace(/:\d+$/, '') : text('address'),
      forwarded: text('forwarded'),
      connecting: text('connecting'),
      host: text('host'),
      count: places.count && text('count'),
      isSubrequest: /^(?:true|1$|edgeWorker|[\da-f]{16})/i.test(text('subrequest')),
      quirks,
      ...(quirks.joinsHeaders && capturedHeaders(text('userAgent'))),
    };
  };
}

/** For values with these names. Null unless one is the request. */
export function mappingOfNames(names: readonly string[], quirks?: Quirks): Mapping | null {
  const found = names.flatMap((name, index) => {
    const meaning = meaningOf(name);
    return meaning ? { ...meaning, index } : [];
  });
  const places: Partial<Record<Field, number[]>> = {};
  for (const { field, index } of found.sort((a, b) => a.rank - b.rank))
    places[field] = [...(places[field] ?? []), index];
  const own = names.map((name) => QUIRKS.get(plain(name))).find(Boolean);
  return places.request ? mappingFor(places, quirks ?? own) : null;
}
