// `npm run gallery [-- NAME…]`: every screen, light and dark, as contact sheets in `.output/gallery`.
// A name is that of a browser or a sheet, and narrows the run to it.

import { mkdirSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { setScheme } from '../support/drive.ts';
import type { BrowserName } from '../support/find-browser.ts';
import { inScene, SHEETS } from './scenes.ts';
import { openStage } from './stage.ts';

const FOLDER = '.output/gallery';
const WIDEST = 2700;
const GAP = 16;

function chosenAmong<Name extends string>(names: Name[]): Name[] {
  const named = names.filter((name) => process.argv.includes(name));
  return named.length > 0 ? named : names;
}

async function figuresOf(page: Page, title: string): Promise<string> {
  let figures = '';
  await page.mouse.move(0, 0);
  for (const scheme of ['light', 'dark'] as const) {
    await setScheme(page, scheme);
    const image = await page.screenshot({ encoding: 'base64' });
    figures += `<figure>${title}, ${scheme}<img src="data:image/png;base64,${image}"></figure>`;
  }
  return figures;
}

mkdirSync(FOLDER, { recursive: true });
for (const browser of chosenAmong<BrowserName>(['chromium', 'firefox'])) {
  const stage = await openStage(browser);
  try {
    for (const [name, { viewport, scenes }] of Object.entries(SHEETS)) {
      if (!chosenAmong(Object.keys(SHEETS)).includes(name)) continue;
      let figures = '';
      for (const [title, scene] of Object.entries(scenes))
        figures += await inScene(stage, scene, viewport, (page) => figuresOf(page, title));
      const columns = 2 * Math.floor(WIDEST / (viewport.width + GAP) / 2);
      const sheet = await stage.extension.browser.newPage();
      await sheet.setViewport({ width: columns * (viewport.width + GAP) + GAP, height: 100 });
      await sheet.setContent(`<style>body { display: flex; flex-wrap: wrap; gap: ${GAP}px; margin: ${GAP}px 0 ${GAP}px ${GAP}px;
        background: #888; color: #fff; font: 16px/1.6 sans-serif } figure { margin: 0 } img { display: block }</style>${figures}`);
      const path = `${FOLDER}/${browser}-${name}.png` as const;
      await sheet.screenshot({ path, fullPage: true });
      await sheet.close();
      console.log(path);
    }
  } finally {
    await stage.close();
  }
}
