// `npm run dev`: a development build in a browser on the demo site, reloaded as you edit.
import { createServer } from 'wxt';
import { findBrowser, HAS_DISPLAY, SANDBOX_FLAGS } from '../support/find-browser.ts';
import { serveDemo } from './demo-site.ts';

// Vite ends when its standard input does, unless it is told that no person is there.
if (!process.stdin.isTTY) process.env.CI = 'true';

const site = await serveDemo();
const server = await createServer({
  webExt: {
    disabled: !HAS_DISPLAY,
    binaries: { chrome: await findBrowser('chromium') },
    chromiumArgs: SANDBOX_FLAGS,
    startUrls: [site.url('/')],
  },
});
await server.start();
if (!HAS_DISPLAY)
  console.log('There is no display, so no browser was opened. Load .output/chrome-mv3-dev in yours.');
console.log(`The demo site is at ${site.url('/')}. Press Ctrl+C to stop.`);
