// `npm run icons`: draws public/icon.svg in the sizes that browsers and stores ask for.
import { readFileSync } from 'node:fs';
import { launch } from '../support/launch.ts';

const { browser } = await launch();
const page = await browser.newPage();
for (const size of [16, 32, 48, 64, 96, 128]) {
  await page.setViewport({ width: size, height: size });
  await page.setContent(`<style>body{margin:0}svg{display:block}</style>${readFileSync('public/icon.svg')}`);
  await page.screenshot({ path: `public/icon/${size}.png`, omitBackground: true });
}
await browser.close();
