// What a user does on a page, in a way that works on an extension's pages in both browsers.

import type { ElementHandle, Page } from 'puppeteer-core';
import { inFirefoxWindow, until } from './launch.ts';

type Marked = typeof window & { wasHit?: boolean; offered?: Blob };

export const textsOf = (page: Page, selector: string): Promise<string[]> =>
  page.evaluate(
    (each) =>
      [...document.querySelectorAll(each)].map((element) => element.textContent.replace(/\s+/g, ' ').trim()),
    selector,
  );

/** Resolves once an element that matches holds this text. */
export const shown = (page: Page, selector: string, text = ''): Promise<unknown> =>
  until(
    async () => (await textsOf(page, selector)).some((each) => each.includes(text)),
    `${selector} ${text}`,
  );

export const gone = (page: Page, selector: string): Promise<unknown> =>
  until(async () => (await textsOf(page, selector)).length === 0, `the end of ${selector}`);

const findControl = (wanted: string): Element | undefined =>
  [...document.querySelectorAll('button:enabled, summary, label')].find(
    (control) =>
      !control.closest('[hidden]') &&
      (control.getAttribute('aria-label') === wanted || control.textContent.trim().startsWith(wanted)),
  );

/** Clicks the control with this text or label, once it is there. The page must outlive the click. */
export async function click(page: Page, name: string): Promise<void> {
  // A control may be rendered anew before it is clicked, or move from under the pointer.
  async function attempt(): Promise<unknown> {
    const control = (await page.evaluateHandle(findControl, name)).asElement() as ElementHandle | null;
    if (!control) return false;
    await control.evaluate((element) => {
      (window as Marked).wasHit = false;
      element.addEventListener('click', () => Object.assign(window, { wasHit: true }));
    });
    await control.click().catch(async (error) => {
      if (await control.evaluate((element) => element.isConnected)) throw error;
    });
    return page.evaluate(() => (window as Marked).wasHit);
  }
  await until(attempt, `a click on ${name}`);
}

export async function fill(page: Page, selector: string, text: string): Promise<void> {
  await shown(page, selector);
  await page.evaluate(
    (each, value) => {
      const field = Object.assign(document.querySelector(each) as Element, { value });
      for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
    },
    selector,
    text,
  );
}

/** Hands files, by name, to the page's file input, as choosing them does. */
export async function chooseFiles(
  page: Page,
  selector: string,
  files: Record<string, string | Uint8Array>,
): Promise<void> {
  await shown(page, selector);
  await page.evaluate(
    (each, encoded) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of encoded)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      Object.assign(document.querySelector(each) as Element, { files: transfer.files }).dispatchEvent(
        new Event('change', { bubbles: true }),
      );
    },
    selector,
    Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')] as const),
  );
}

export const chooseFile = (
  page: Page,
  selector: string,
  name: string,
  content: string | Uint8Array,
): Promise<void> => chooseFiles(page, selector, { [name]: content });

/** The bytes that clicking this control offers as a download. */
export async function downloadFrom(page: Page, name: string): Promise<Buffer> {
  await page.evaluate(() => {
    (window as Marked).offered = undefined;
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      (window as Marked).offered = blob as Blob;
      return create(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await click(page, name);
  await until(() => page.evaluate(() => (window as Marked).offered !== undefined), `a download from ${name}`);
  return Buffer.from(
    await page.evaluate(async () => [
      ...new Uint8Array(await ((window as Marked).offered as Blob).arrayBuffer()),
    ]),
  );
}

export type Scheme = 'light' | 'dark';

export async function setScheme(page: Page, scheme: Scheme): Promise<void> {
  if ((await page.browser().version()).toLowerCase().includes('firefox'))
    await inFirefoxWindow(
      page.browser(),
      `Services.prefs.setIntPref('ui.systemUsesDarkTheme', ${Number(scheme === 'dark')})`,
    );
  else await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
  await until(
    () => page.evaluate((each) => matchMedia(`(prefers-color-scheme: ${each})`).matches, scheme),
    scheme,
  );
}
