import type { Transport } from '../../net/fetch/transport.ts';

/** Answers for the origin `site` from a local server. */
export const serverTransport =
  (transport: Transport, server: string, site: string): Transport =>
  async (hop) => {
    const reply = await transport({ ...hop, url: server + hop.url.slice(site.length), publicOnly: false });
    const headers = reply.headers.map(([name, value]) =>
      name === 'location' && `${value}/`.startsWith(`${server}/`)
        ? ([name, site + value.slice(server.length)] as const)
        : ([name, value] as const),
    );
    return { ...reply, headers };
  };
