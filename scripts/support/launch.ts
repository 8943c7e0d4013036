import { resolve } from 'node:path';
import puppeteer, {
  type Browser,
  type BrowserContext,
  type LaunchOptions,
  type Page,
  type Viewport,
} from 'puppeteer-core';
import { type BrowserName, findBrowser, SANDBOX_FLAGS } from './find-browser.ts';

const FIREFOX_ID = '{6f1d0c52-3b7e-4a49-9c58-2e8a7d41b9f3}';
const FIREFOX_UUID = '0b6f3c1e-7a52-4d0c-8d43-5e9a1c2b7f60';

/** Names that look public to the extension, and lead to loopback. */
const TEST_HOSTS = ['public.test', 'other.test'];

interface Options {
  /** Of the unpacked extension; the production build unless given. */
  path?: string;
  allowPrivate?: boolean;
  isFirstUse?: boolean;
  online?: boolean;
  args?: string[];
  prefs?: Record<string, unknown>;
  beforeInstall?: (browser: Browser) => unknown;
  launchOptions?: LaunchOptions;
}

export interface RunningExtension {
  browser: Browser;
  base: string;
  /** A page of the extension, from which its APIs can be called. */
  control: Page;
  /** Calls an extension API by its path, such as `tabs.query`. */
  call<Result>(api: string, ...args: unknown[]): Promise<Result>;
  openOwn(file: string, viewport?: Viewport): Promise<Page>;
  badge(tabId: number): Promise<string>;
  tooltip(tabId: number): Promise<string>;
  /** Resolves once all of it is there: the verdict comes a moment before the rest. */
  popup(tabId: number, viewport?: Viewport): Promise<Page>;
  open(url: string, context?: Browser | BrowserContext): Promise<{ page: Page; id: number }>;
  stopBackground(): Promise<unknown>;
  setSettings(change: object): Promise<void>;
}

/** Puppeteer has no public way to send Firefox a WebDriver BiDi command. */
const sendToFirefox = async <Result>(
  browser: Browser,
  command: string,
  parameters: object,
): Promise<Result> =>
  (
    await (
      browser as unknown as {
        connection: { send(command: string, parameters: object): Promise<{ result: Result }> };
      }
    ).connection.send(command, parameters)
  ).result;

export async function until<Result>(
  condition: () => Result | Promise<Result>,
  what = 'a condition',
  timeout = 20_000,
): Promise<NonNullable<Exclude<Result, false>>> {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; ) {
    const result = await condition();
    if (result) return result as NonNullable<Exclude<Result, false>>;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

function chromiumOptions({ online, args = [] }: Options): LaunchOptions {
  return {
    pipe: true,
    enableExtensions: true,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
      ...(online
        ? []
        : [
            // Nobody watches, and drawing the browser's own window takes much of a test's time.
            '--force-prefers-reduced-motion',
            '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI',
            '--no-proxy-server',
            '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
          ]),
      ...SANDBOX_FLAGS,
      ...args,
    ],
  };
}

function firefoxOptions({ prefs = {} }: Options): LaunchOptions {
  return {
    browser: 'firefox',
    args: ['--remote-allow-system-access'],
    extraPrefsFirefox: {
      'extensions.webextensions.uuids': JSON.stringify({ [FIREFOX_ID]: FIREFOX_UUID }),
      'extensions.webextOptionalPermissionPrompts': false,
      'network.dns.localDomains': TEST_HOSTS.join(','),
      'network.dns.disabled': true,
      'network.proxy.type': 0,
      // Nobody watches, and these take much of a test's time.
      'ui.prefersReducedMotion': 1,
      'browser.pagethumbnails.capturing_disabled': true,
      'browser.translations.enable': false,
      'browser.ml.enable': false,
      'places.history.enabled': false,
      'reader.parse-on-load.enabled': false,
      ...prefs,
    },
  };
}

async function install(
  browser: Browser,
  path: string,
  isFirefox: boolean,
  allowPrivate: boolean,
): Promise<string> {
  if (isFirefox) {
    await sendToFirefox(browser, 'webExtension.install', {
      extensionData: { type: 'path', path },
      'moz:allowPrivateBrowsing': allowPrivate,
    });
    return `moz-extension://${FIREFOX_UUID}`;
  }
  const session = await browser.target().createCDPSession();
  const { id } = await session.send('Extensions.loadUnpacked', { path, enableInIncognito: allowPrivate } as {
    path: string;
  });
  return `chrome-extension://${id}`;
}

/** Runs in the window of the Firefox under test, which alone can do what its toolbar and menus do. */
export async function inFirefoxWindow(browser: Browser, expression: string): Promise<unknown> {
  const tree = await sendToFirefox<{ contexts: [{ context: string }] }>(browser, 'browsingContext.getTree', {
    'moz:scope': 'chrome',
  });
  const result = await sendToFirefox<{
    type: string;
    exceptionDetails: { text: string };
    result: { value: unknown };
  }>(browser, 'script.evaluate', {
    expression,
    target: { context: tree.contexts[0].context },
    awaitPromise: true,
  });
  if (result.type !== 'success') throw new Error(result.exceptionDetails.text);
  return result.result.value;
}

/** Starts a browser with the production build in it. Unless `online`, it can reach only loopback. */
export async function launch(
  name: BrowserName = 'chromium',
  {
    path,
    allowPrivate = false,
    isFirstUse = true,
    beforeInstall,
    launchOptions = {},
    ...options
  }: Options = {},
): Promise<RunningExtension> {
  const isFirefox = name === 'firefox';
  const browser = await puppeteer.launch({
    executablePath: await findBrowser(name),
    defaultViewport: { width: 1280, height: 800 },
    ...(isFirefox ? firefoxOptions(options) : chromiumOptions(options)),
    ...launchOptions,
  });
  await beforeInstall?.(browser);
  const base = await install(
    browser,
    path ?? resolve(`.output/${isFirefox ? 'firefox' : 'chrome'}-mv3`),
    isFirefox,
    allowPrivate,
  );

  async function openOwn(file: string, viewport?: Viewport): Promise<Page> {
    const page = await browser.newPage();
    if (viewport) await page.setViewport(viewport);
    // Firefox loads an extension's page, but never reports that it has.
    const navigation = page.goto(`${base}/${file}`);
    if (isFirefox) navigation.catch(() => {});
    else await navigation;
    const isLoaded = (url: string): boolean => location.href === url && document.readyState === 'complete';
    await until(() => page.evaluate(isLoaded, `${base}/${file}`).catch(() => false), file);
    return page;
  }

  const control = await openOwn('options.html');
  const call = <Result>(api: string, ...args: unknown[]): Promise<Result> =>
    control.evaluate(`chrome.${api}(...${JSON.stringify(args)})`) as Promise<Result>;
  const tabIds = async (): Promise<number[]> =>
    (await call<{ id: number }[]>('tabs.query', {})).map(({ id }) => id);
  // The welcome tab opens by itself, and must not be taken for one that is opened later.
  const isWelcome = ({ documentUrl }: { documentUrl?: string }): unknown =>
    documentUrl?.endsWith('options.html?welcome');
  // To allow private windows Firefox reloads the extension, which closes it again.
  if (isFirstUse && !(isFirefox && allowPrivate))
    await until(
      async () => (await call<object[]>('runtime.getContexts', {})).some(isWelcome),
      'the welcome page',
    );

  return {
    browser,
    base,
    control,
    call,
    openOwn,
    badge: (tabId) => call('action.getBadgeText', { tabId }),
    tooltip: (tabId) => call('action.getTitle', { tabId }),
    async popup(tabId, viewport = { width: 420, height: 600 }) {
      const page = await openOwn(`popup.html?tabId=${tabId}`, viewport);
      await until(() => page.evaluate(() => document.querySelector('.foot, .idle') !== null), 'the popup');
      return page;
    },
    async open(url, context = browser) {
      const before = await tabIds();
      const page = await context.newPage();
      const id = await until(
        async () => (await tabIds()).find((each) => !before.includes(each)),
        'the new tab',
      );
      await page.goto(url);
      return { page, id };
    },
    async stopBackground() {
      if (isFirefox)
        return inFirefoxWindow(
          browser,
          `WebExtensionPolicy.getByID('${FIREFOX_ID}').extension.terminateBackground({ disableResetIdleForTest: true, ignoreDevToolsAttached: true })`,
        );
      await (
        await (await browser.waitForTarget((target) => target.type() === 'service_worker')).worker()
      )?.close();
    },
    async setSettings(change) {
      const { settings } = await call<{ settings?: object }>('storage.local.get', 'settings');
      await call('storage.local.set', { settings: { formatVersion: 1, ...settings, ...change } });
    },
  };
}
