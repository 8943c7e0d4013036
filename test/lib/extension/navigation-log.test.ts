import { expect, test } from 'vitest';
import {
  emptyLog,
  onCommit,
  onRedirect,
  onResponse,
  onStart,
  responseFor,
} from '../../../lib/extension/background/navigation-log.ts';

const A = 'https://example.com/a';
const B = 'https://example.com/b';
const respond =
  (url, status = 200) =>
  (log) =>
    onResponse(log, 'request', { url, status, headers: [], headersJoined: false });
const commit = (id, url) => (log) => onCommit(log, id, url);
const after = (...events) => events.reduce((log, event) => event(log), emptyLog());

test.each([
  ['the response comes first', [respond(A), commit('1', `${A}#top`)], 200],
  ['the commit comes first', [commit('1', A), respond(A)], 200],
  [
    'the page comes back from the cache',
    [respond(A), commit('1', A), onStart, respond(B, 404), commit('2', B), commit('1', A)],
    200,
  ],
  ['another page was prerendered meanwhile', [respond(A), respond(B, 404), commit('1', A)], 200],
  ['a service worker answers the reload', [respond(A), commit('0', A), onStart, commit('1', A)], undefined],
  ['the reload reaches the network', [commit('0', A), onStart, respond(A, 503), commit('1', A)], 503],
  ['an error page has replaced it', [respond(A), commit('0', A)], undefined],
])('the status is right when %s', (_, events, status) => {
  expect(responseFor(after(...events), '1', A)?.status).toBe(status);
});

test('after pushState the headers stay, and say for which URL they were sent', () => {
  expect(responseFor(after(respond(A), commit('1', A)), '1', B).url).toBe(A);
});

test('a response carries the redirects of its own request only', () => {
  const hop = (requestId, status) => (log) => onRedirect(log, requestId, { url: B, status, location: A });
  const log = after(hop('other', 307), hop('request', 301), hop('request', 302), respond(A), commit('1', A));
  expect(responseFor(log, '1', A).redirects.map(({ status }) => status)).toEqual([301, 302]);
});
