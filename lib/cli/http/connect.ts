import { once } from 'node:events';
import { request } from 'node:http';
import { connect as connectTcp, isIP, type LookupFunction, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { withoutBrackets } from '../../base/url/ip-address.ts';
import { portOf } from '../../base/url/parse.ts';
import { FetchError } from '../../net/fetch/failure.ts';
import { describeFailure } from '../../net/fetch/failure-wording.ts';
import { networkFailure } from '../../net/fetch/network-errors.ts';
import { proxyHeaders } from './proxy.ts';

async function whenReady(socket: Socket, event: string, signal: AbortSignal | undefined): Promise<Socket> {
  // Errors reach whoever waits or reads. Between the two they must not end the process.
  socket.on('error', () => {});
  await once(socket, event, { signal }).catch((error) => {
    socket.destroy();
    throw error;
  });
  return socket;
}

function secured(socket: Socket, url: URL, signal: AbortSignal | undefined): Promise<Socket> | Socket {
  if (url.protocol !== 'https:') return socket;
  const host = withoutBrackets(url.hostname);
  return whenReady(
    connectTls({ socket, host, servername: isIP(host) ? undefined : host }),
    'secureConnect',
    signal,
  );
}

/** Connects to one of `addresses`, if they are given, and never looks the name up again. */
export async function connectDirectly(
  url: URL,
  signal: AbortSignal | undefined,
  addresses?: string[],
): Promise<Socket> {
  const all = addresses?.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction | undefined = all && ((_name, _options, answer) => answer(null, all));
  const socket = connectTcp({
    host: withoutBrackets(url.hostname),
    port: Number(portOf(url)),
    lookup,
    autoSelectFamily: true,
  });
  return secured(await whenReady(socket, 'connect', signal), url, signal);
}

/** For https, a tunnel to the site. For http, the proxy itself, which is then sent the whole URL. */
export async function connectThrough(proxy: URL, url: URL, signal: AbortSignal | undefined): Promise<Socket> {
  const socket = await connectDirectly(proxy, signal).catch((error) => {
    throw new FetchError('proxy_failed', describeFailure(networkFailure(error)));
  });
  if (url.protocol !== 'https:') return socket;
  const path = `${url.hostname}:${portOf(url)}`;
  const tunnel = request({
    method: 'CONNECT',
    path,
    signal,
    headers: { host: path, ...proxyHeaders(proxy) },
    createConnection: () => socket,
  });
  const [{ statusCode }] = await once(tunnel.end(), 'connect');
  if (statusCode === 200) return secured(socket, url, signal);
  socket.destroy();
  throw new FetchError('proxy_failed', `it answered ${statusCode}`);
}
