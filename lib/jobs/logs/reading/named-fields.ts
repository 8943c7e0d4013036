import { splitRows } from '../../inputs/rows.ts';
import type { LogEntry } from './entry.ts';

// W3C logs, JSON lines and CSV exports all name their fields. The first name that a line has counts.
const NAMES = {
  userAgent: 'csuseragent clientrequestuseragent requestuseragent httpuseragent useragent ua agent',
  request:
    'clientrequesturi requesturi requestpath csuri request url requesturl uri csuristem clientrequestpath path',
  query: 'csuriquery querystring clientrequestquery query args',
  date: 'date datelocal day',
  time: 'edgestarttimestamp startutc timestamp timeiso8601 ts timelocal datetime time msec',
  status: 'scstatus edgeresponsestatus downstreamstatus status statuscode responsestatus',
  bytes: 'scbytes edgeresponsebytes downstreamcontentsize bodybytessent bytessent responsebytes bytes size',
  address: 'cip clientip clienthost remoteaddr remoteip ip',
  host: 'xhostheader clientrequesthost requesthost cshost host httphost hostname vhost servername',
  count: 'count requests requestcount hits',
};
type Field = keyof typeof NAMES;

const MEANINGS = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.split(' ').map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);

const meaningOf = (name: string): { field: Field; rank: number } | undefined =>
  MEANINGS.get(name.toLowerCase().replace(/[^a-z\d]/g, ''));

/** Where each field stands among these names. Null unless one is the request. */
function findFields(names: readonly string[]): Partial<Record<Field, number>> | null {
  const places: Partial<Record<Field, number>> = {};
  const ranks: Partial<Record<Field, number>> = {};
  names.forEach((name, index) => {
    const { field, rank = 0 } = meaningOf(name) ?? {};
    if (field && rank < (ranks[field] ?? Number.POSITIVE_INFINITY))
      [places[field], ranks[field]] = [index, rank];
  });
  return places.request === undefined ? null : places;
}

function entryFrom(places: Partial<Record<Field, number>>, values: readonly unknown[]): LogEntry {
  const text = (field: Field): string => {
    const value = values[places[field] ?? -1];
    return typeof value === 'string' ? value.trim() : typeof value === 'number' ? String(value) : '';
  };
  const [request, query, time] = [text('request'), text('query').replace(/^\?|^-$/, ''), text('time')];
  return {
    userAgent: places.userAgent === undefined ? null : text('userAgent'),
    request: query && !/[? ]/.test(request) ? `${request}?${query}` : request,
    time: time === '' || /^\d\d:/.test(time) ? `${text('date')} ${time}`.trim() : time,
    status: text('status'),
    bytes: text('bytes'),
    address: text('address'),
    host: text('host'),
    count: places.count === undefined ? undefined : text('count'),
  };
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Reads lines of JSON. A log's lines mostly have the same keys, so the last line's layout is kept. */
export function jsonReader(): (line: string) => LogEntry | string | null {
  let last: { keys: string; places: ReturnType<typeof findFields> } | undefined;
  return (line) => {
    let record: Record<string, unknown>;
    try {
      record = JSON.parse(line);
    } catch {
      return null;
    }
    // Docker wraps each line of another format.
    if (typeof record.log === 'string') return record.log;
    // Caddy nests the request, and gives each header as a list.
    const { request, ...outer } = record;
    const [agent = ''] =
      isRecord(request) && isRecord(request.headers) ? [request.headers['User-Agent']].flat() : [];
    const flat = isRecord(request) ? { ...outer, ...request, userAgent: agent } : record;
    const names = Object.keys(flat);
    if (last?.keys !== names.join()) last = { keys: names.join(), places: findFields(names) };
    // Traefik's RequestCount numbers its requests. It is no count.
    return last.places && entryFrom({ ...last.places, count: undefined }, Object.values(flat));
  };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Reads the lines below a W3C `#Fields:` line, as IIS and CloudFront write them. */
export function w3cReader(fields: string): (line: string) => LogEntry | null {
  const names = fields.trim().split(/\s+/);
  const places = findFields(names);
  const isCloudFront = names.includes('x-edge-location');
  return (line) => {
    const values = line.includes('\t')
      ? line.split('\t')
      : (line.match(/"[^"]*"(?!\S)|\S+/g) ?? []).map((value) => value.replace(/^"(.*)"$/, '$1'));
    if (!places || values.length < names.length) return null;
    const entry = entryFrom(places, values);
    const agent = entry.userAgent;
    // CloudFront escapes every field once more, and IIS writes a space as a plus.
    if (isCloudFront)
      return {
        ...entry,
        request: entry.request.replaceAll('%25', '%'),
        userAgent: agent && decoded(decoded(agent)),
      };
    return { ...entry, userAgent: agent?.includes(' ') === false ? agent.replaceAll('+', ' ') : agent };
  };
}

/** Reads the rows below this line, if it is the header of a CDN's export. */
export function csvReader(header: string): ((line: string) => LogEntry | null) | null {
  for (const separator of [',', ';', '\t', '|']) {
    const cellsOf = (line: string): string[] => splitRows([line], separator, true, () => false).rows[0] ?? [];
    const names = cellsOf(header);
    const places = names.length > 1 && findFields(names);
    if (!places) continue;
    return (line) => {
      const cells = cellsOf(line);
      const entry = cells.length === names.length ? entryFrom(places, cells) : null;
      return entry?.request.includes('/') ? entry : null;
    };
  }
  return null;
}
