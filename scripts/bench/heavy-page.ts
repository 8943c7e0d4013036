// What the extension costs a tab. A paused site is the baseline, since no script of ours runs there.

import { setTimeout } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { type RunningExtension, until } from '../support/launch.ts';
import { page, serve } from '../support/site.ts';
import { median, rounded } from './timing.ts';

const ROUNDS = 5;
const ROUTES = 20;
const ROW = '<li><a href="/item">Item</a> <span>with a few words</span> <b>9.99</b><i></i></li>';
const HEAD = '<title>Feed</title><meta name="robots" content="index"><link rel="canonical" href="/">';
/** 50,000 elements. */
const BODY = `<main><h1>Feed</h1><ul style="height: 600px; contain: strict">${`<ul style="content-visibility: auto; contain-intrinsic-size: 2000px">${ROW.repeat(100)}</ul>`.repeat(100)}</ul></main>`;

/** A live feed: 50 prices change twenty times a second, for five seconds. */
const churn = (tab: Page): Promise<unknown> =>
  tab.evaluate(`(async () => {
    const prices = document.querySelectorAll('b');
    for (let tick = 0; tick < 100; tick++) {
      for (let index = 0; index < 50; index++) prices[index].textContent = tick + index;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  })()`);

/** As an app does: a new address, title and heading. */
const changeRoutes = (tab: Page): Promise<unknown> =>
  tab.evaluate(`(async () => {
    for (let route = 0; route < ${ROUTES}; route++) {
      history.pushState(null, '', '/' + route);
      document.title = document.querySelector('h1').textContent = 'Route ' + route.toString(36).repeat(3);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  })()`);

export async function heavyPageRows(extension: RunningExtension): Promise<string[][]> {
  const site = await serve({ '/': page(BODY, HEAD) });
  async function cpuTime(work: (tab: Page) => Promise<unknown>, isPaused: boolean): Promise<number> {
    await extension.setSettings({ pausedSites: isPaused ? ['127.0.0.1'] : [] });
    const tab = await extension.open(site.url('/'));
    await until(async () => /Paused|can index/.test(await extension.tooltip(tab.id)));
    await setTimeout(1000);
    const session = await tab.page.createCDPSession();
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const used = async (): Promise<number> =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')
        ?.value ?? 0;
    const before = await used();
    await work(tab.page);
    const after = await used();
    await tab.page.close();
    return (after - before) * 1000;
  }
  async function compared(work: (tab: Page) => Promise<unknown>): Promise<[number, number]> {
    const [ours, baseline]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      baseline.push(await cpuTime(work, true));
      ours.push(await cpuTime(work, false));
    }
    return [median(ours), median(baseline)];
  }
  const [busy, idle] = await compared(churn);
  const [routing, plain] = await compared(changeRoutes);
  await site.close();
  return [
    [
      'A busy tab’s CPU time',
      `${rounded(busy)} ms; ${rounded(idle)} ms without us (${rounded((100 * (busy - idle)) / idle)}% more)`,
    ],
    ['CPU time added to each `pushState`', `${rounded((routing - plain) / ROUTES)} ms`],
  ];
}
