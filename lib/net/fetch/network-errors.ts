import { createFailure, type Failure, type FailureCode } from './failure.ts';

// Chromium, Firefox and Node each have their own names for the same few errors.
const CODES: [RegExp, FailureCode][] = [
  [/CERT|SSL|TLS|SEC_ERROR|self.signed|UNABLE_TO_VERIFY|PKIX/i, 'bad_certificate'],
  [/NAME_NOT_RESOLVED|UNKNOWN_HOST|ENOTFOUND|EAI_AGAIN|ENODATA/, 'name_not_found'],
  [/CONNECTION_REFUSED|ECONNREFUSED/, 'connection_refused'],
  [/TIMED_?OUT|NET_TIMEOUT/, 'connection_timed_out'],
  [/UNREACH/, 'no_route'],
  [/DECODING|CONTENT_ENCODING/, 'bad_compression'],
  [
    /RESET|CLOSED|EMPTY_RESPONSE|LENGTH_MISMATCH|INCOMPLETE|PARTIAL|INTERRUPT|UND_ERR_SOCKET|EPIPE/,
    'connection_closed',
  ],
  [/HPE_|INVALID_HTTP/, 'not_http'],
];

/** Takes an error, or the name of one as webRequest gives it. */
export function networkFailure(error: unknown): Failure {
  const name = nameOf(error);
  const code = CODES.find(([pattern]) => pattern.test(name))?.[1];
  return code ? createFailure(code) : createFailure('other_network_error', name);
}

/** Node's `fetch` hides the real error in `cause`. */
function nameOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return nameOf(error.cause);
  return 'code' in error && typeof error.code === 'string' ? error.code : error.message;
}
