const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const APACHE_TIME = /^\d\d\/\w{3}\/\d{4}:\d\d:\d\d:\d\d(?:\.\d+)?(?: [+-]\d\d:?\d\d)?$/;
const NUMERIC =
  /^(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?:,?[T ] ?(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,3})\d*)?)?\s?([AP]M)? ?(?:UTC|GMT)?([+-]\d\d:?\d\d)?)?/i;
const [EARLIEST, LATEST] = [Date.UTC(1994, 0), Date.UTC(2100, 0)];
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

const minutesIn = (zone: string): number =>
  zone ? (zone[0] === '-' ? -1 : 1) * (Number(zone.slice(1, 3)) * 60 + Number(zone.slice(-2))) : 0;

const lastHour = { text: '?', zone: '', start: 0 };

/** `17/May/2015:10:05:03 +0000`. A large log has millions, nearly all in the hour of the line before. */
function parseApacheTime(text: string): number {
  const two = (at: number): number => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
  if (!text.startsWith(lastHour.text) || !text.endsWith(lastHour.zone)) {
    const [month, zone = ''] = [MONTHS.indexOf(text.slice(3, 6)) / 3, text.split(' ')[1]];
    const start = Date.UTC(two(7) * 100 + two(9), month, two(0), two(12), -minutesIn(zone));
    Object.assign(lastHour, {
      text: text.slice(0, 15),
      zone,
      start: Number.isInteger(month) ? start : Number.NaN,
    });
  }
  return lastHour.start + (two(15) * 60 + two(18)) * 1000;
}

/**
 * Reads one file's times, in milliseconds. A time without a zone is UTC. Whether 3/4 is in March is told by an
 * AM or PM, or by a day over 12 in an earlier line; otherwise the time is null, as for any that is none.
 */
export function timeReader(): (text: string) => number | null {
  let isMonthFirst: boolean | undefined;

  function parseNumeric([
    ,
    first,
    mark,
    second,
    third,
    hour,
    minute,
    seconds,
    fraction = '',
    half,
    zone,
  ]: string[]): number {
    const [a, b, c] = [Number(first), Number(second), Number(third)];
    if (a < 32 && a > 12 !== b > 12) isMonthFirst = b > 12;
    const startsWithMonth = isMonthFirst ?? (mark === '.' || a === b ? false : half ? true : undefined);
    const year = c < 100 ? 2000 + c : c;
    const [y, month, day] = a > 31 ? [a, b, c] : startsWithMonth ? [year, a, b] : [year, b, a];
    if ((a < 32 && startsWithMonth === undefined) || month > 12 || day > 31) return Number.NaN;
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour ?? 0);
    const offset = minutesIn(zone ?? '');
    return Date.UTC(
      y,
      month - 1,
      day,
      hours,
      Number(minute ?? 0) - offset,
      Number(seconds ?? 0),
      Number(fraction.padEnd(3, '0')),
    );
  }

  function parse(text: string): number {
    if (APACHE_TIME.test(text)) return parseApacheTime(text);
    if (/^\[.*\]$/.test(text)) return parse(text.replace(/^\[+|\]$/g, ''));
    // Seconds, milliseconds, microseconds or nanoseconds since 1970.
    const digits = /^(\d{9,19})(?:\.\d+)?$/.exec(text)?.[1]?.length;
    if (digits) return Math.floor(Number(text) * 1000 ** (1 - Math.floor((digits - 9) / 3)));
    if (/^\d{5}(?:\.\d+)?$/.test(text)) return SPREADSHEET_EPOCH + Math.round(Number(text) * 86_400) * 1000;
    const numeric = NUMERIC.exec(text);
    if (numeric) return parseNumeric(numeric);
    const hasZone = /(?:GMT|UTC|Z|[+-]\d{4})$/.test(text);
    return /[a-z]{3}.*\d{4}/i.test(text)
      ? Date.parse(text.replace(' @', '') + (hasZone ? '' : ' UTC'))
      : Number.NaN;
  }

  return (text) => {
    const time = parse(text);
    return time >= EARLIEST && time < LATEST ? time : null;
  };
}
