import { gzipSync } from 'node:zlib';
import { generate } from 'selfsigned';
import { redirect } from '../../scripts/support/site.ts';

const RULES = 'User-agent: *\nDisallow: /\n';

/** Ways in which a server can misbehave, as routes for /robots.txt. */
export const FAULTS = {
  endless(_, response) {
    response.writeHead(200).write(RULES);
    const pump = () => response.write('# more\n'.repeat(10_000), (error) => error || pump());
    pump();
  },
  drip(_, response) {
    response.writeHead(200).write(RULES);
    const timer = setInterval(() => response.write('#'), 200);
    response.on('close', () => clearInterval(timer));
  },
  bomb: {
    headers: { 'content-encoding': 'gzip' },
    body: gzipSync(Buffer.concat([Buffer.from(RULES), Buffer.alloc(50e6, '#\n')])),
  },
  loop: redirect('/robots.txt'),
  scheme: redirect('file:///robots.txt'),
  reset({ socket }, response) {
    // Node can reset only a plain socket.
    const drop = () => (socket.encrypted ? socket.destroy() : socket.resetAndDestroy());
    response.writeHead(200, { 'content-length': 1000 }).write('User-agent: *\nAllow: /\n', drop);
  },
};

export async function selfSignedCertificate(host = 'localhost') {
  const { private: key, cert } = await generate([{ name: 'commonName', value: host }], {
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: host }] }],
  });
  return { key, cert };
}
