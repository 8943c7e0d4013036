import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type ServerResponse,
} from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';

export interface Answer {
  status?: number;
  headers?: OutgoingHttpHeaders;
  body?: string | Uint8Array;
}

type Reply = Answer | string | Uint8Array;

export type Route =
  | Reply
  | ((request: IncomingMessage, response: ServerResponse) => Reply | undefined | Promise<Reply | undefined>);

interface LoggedRequest {
  path: string;
  url: string;
  method?: string;
  headers: IncomingHttpHeaders;
  at: number;
}

export interface Site {
  origin: string;
  port: number;
  routes: Record<string, Route>;
  requests: LoggedRequest[];
  url(path: string): string;
  asked(path: string): LoggedRequest[];
  close(): Promise<unknown>;
}

export interface SiteOptions {
  tls?: { key: string; cert: string };
  host?: string;
  /** Answers for a URL that has no route. */
  otherwise?: (url: string) => Reply | undefined;
}

const PROSE = '<p>An ordinary page, with enough words on it for a crawler to take it for a real one.</p>';

const html = (body: string, head: string): string =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="icon" href="data:,">${head}</head><body>${body}</body></html>`;

export const redirect = (location: string, status = 301): Answer => ({ status, headers: { location } });

export const page = (body = PROSE, head = '', headers: OutgoingHttpHeaders = {}): Answer => ({
  body: html(body, head),
  headers: { 'content-type': 'text/html', ...headers },
});

/**
 * Serves a site on loopback. A route is a body, `{ status, headers, body }`, or a function that
 * returns one of those or writes the response itself. Other paths get an ordinary page.
 */
export async function serve(
  routes: Site['routes'] = {},
  { tls, host = '127.0.0.1', otherwise }: SiteOptions = {},
): Promise<Site> {
  const requests: LoggedRequest[] = [];
  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = '' } = request;
    const [path = ''] = url.split('?');
    requests.push({
      path,
      url,
      method: request.method,
      headers: request.headers,
      at: Date.now(),
    });
    const route =
      routes[path] ?? otherwise?.(url) ?? (/\.(txt|json|xml|gz)$/.test(path) ? { status: 404 } : page());
    const answer = typeof route === 'function' ? await route(request, response) : route;
    if (answer === undefined) return;
    const {
      status = 200,
      headers = {},
      body = '',
    }: Answer = typeof answer === 'string' || answer instanceof Uint8Array ? { body: answer } : answer;
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', ...headers }).end(body);
  }
  const server = tls ? createSecureServer(tls, respond) : createServer(respond);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  const origin = `${tls ? 'https' : 'http'}://${host}:${port}`;
  return {
    origin,
    port,
    routes,
    requests,
    url: (path) => origin + path,
    asked: (path) => requests.filter((request) => request.path === path),
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
