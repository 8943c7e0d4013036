import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import {
  Browser,
  type BrowserPlatform,
  detectBrowserPlatform,
  getInstalledBrowsers,
  install,
  resolveBuildId,
} from '@puppeteer/browsers';

const CACHE = resolve('node_modules/.cache/browsers');

export const HAS_DISPLAY =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Chromium does not start as root with its sandbox on. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export type BrowserName = keyof typeof BROWSERS;

const BROWSERS = {
  chromium: {
    setting: 'CHROME_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    places: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
    debianPackage: 'chromium',
    download: Browser.CHROME,
  },
  firefox: {
    setting: 'FIREFOX_PATH',
    commands: ['firefox-esr', 'firefox'],
    places: [
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
    ],
    debianPackage: 'firefox-esr',
    download: Browser.FIREFOX,
  },
};

async function installed({
  setting,
  commands,
  places,
  download,
}: (typeof BROWSERS)[BrowserName]): Promise<string | undefined> {
  const named = process.env[setting];
  if (named && !existsSync(named)) throw new Error(`${setting} names ${named}, which does not exist.`);
  const onPath = commands.flatMap((command) =>
    (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, command)),
  );
  const downloaded = (await getInstalledBrowsers({ cacheDir: CACHE })).filter(
    ({ browser }) => browser === download,
  );
  return (
    named ||
    [...onPath, ...places, ...downloaded.map(({ executablePath }) => executablePath)].find(existsSync)
  );
}

function installFromDebian(name: string): void {
  if (!existsSync('/etc/debian_version')) return;
  const [command = '', ...prefix] = process.getuid?.() === 0 ? ['env'] : ['sudo', '-n', 'env'];
  const apt = (...words: string[]): unknown =>
    spawnSync(command, [...prefix, 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...words], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  apt('update');
  apt('install', '-y', name);
}

/** The path of the browser's program. Installs one if there is none, and throws if it cannot. */
export async function findBrowser(name: BrowserName): Promise<string> {
  const browser = BROWSERS[name];
  let path = await installed(browser);
  if (path) return path;

  console.log(`No ${name} found. Installing one…`);
  installFromDebian(browser.debianPackage);
  path = await installed(browser);
  if (path) return path;
  try {
    const buildId = await resolveBuildId(
      browser.download,
      detectBrowserPlatform() as BrowserPlatform,
      'stable',
    );
    return (await install({ browser: browser.download, buildId, cacheDir: CACHE })).executablePath;
  } catch (error) {
    throw new Error(
      `Could not install ${name} (${(error as Error).message}). Install it, or set ${browser.setting} to its program.`,
    );
  }
}
