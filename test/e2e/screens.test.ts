import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inScene, SHEETS } from '../../scripts/pictures/scenes.ts';
import { openStage } from '../../scripts/pictures/stage.ts';
import { BROWSER } from './harness.ts';

/** Every class that some stylesheet of the product styles. */
const STYLED = readdirSync('components', { recursive: true })
  .filter((path) => path.endsWith('.css'))
  .flatMap((path) => readFileSync(`components/${path}`, 'utf8').match(/(?<=\.)[a-z][\w-]*(?=[^{};]*\{)/g));

/** Runs in the page. A report stands alone, so any class that it uses must be styled. */
function faultsOfLayout(styled) {
  const loaded = [...document.styleSheets].flatMap(({ cssRules }) =>
    [...cssRules].map(({ cssText }) => cssText),
  );
  const known = new Set(loaded.join('').match(/(?<=\.)[a-z][\w-]*/g));
  const elements = [...document.querySelectorAll('*')];
  const unstyled = [...new Set(elements.flatMap(({ classList }) => [...classList]))].filter(
    (name) => !known.has(name) && (location.protocol === 'data:' || styled.includes(name)),
  );
  // Only a file's lines and a wide table are meant to scroll sideways.
  const scrollsSideways = (element) =>
    element.scrollWidth > element.clientWidth + 1 &&
    (element.matches('html, .popup, .panel') || /auto|scroll/.test(getComputedStyle(element).overflowX)) &&
    !element.matches('.source, .cm-scroller, textarea, :has(> table, > div > table)');
  return {
    unstyled,
    overflowing: elements
      .filter(scrollsSideways)
      .map((element) => `${element.localName}.${element.className}`),
  };
}

const stage = {};
beforeAll(async () => void Object.assign(stage, await openStage(BROWSER)));
afterAll(() => stage.close?.());

const SCREENS = Object.entries(SHEETS).flatMap(([sheet, { viewport, scenes }]) =>
  Object.entries(scenes).map(([title, scene]) => [sheet, title, scene, viewport]),
);

test.each(SCREENS)('%s, %s: has its styles, and fits its width', async (_sheet, _title, scene, viewport) => {
  const faults = await inScene(stage, scene, viewport, (page) => page.evaluate(faultsOfLayout, STYLED));
  expect(faults).toEqual({ unstyled: [], overflowing: [] });
});

test('that check fails on a screen that lacks a stylesheet, or is too wide', async () => {
  const { scenes, viewport } = SHEETS['side-panel-240'];
  const faults = await inScene(stage, scenes.healthy, viewport, async (page) => {
    await page.evaluate(() => {
      document.querySelector('link[href*="/popup-"][rel=stylesheet]').remove();
      document.querySelector('#panel').style.width = '900px';
    });
    return page.evaluate(faultsOfLayout, STYLED);
  });
  expect(faults).toEqual({
    unstyled: expect.arrayContaining(['verdict']),
    overflowing: expect.arrayContaining(['html.']),
  });
});
