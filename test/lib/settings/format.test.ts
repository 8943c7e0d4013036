import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportSettings, importSettings, readStoredSettings } from '../../../lib/settings/format.ts';
import { DEFAULT_SETTINGS, pausesOf } from '../../../lib/settings/settings.ts';
import { bytesOf, utf16 } from '../../support/fakes.ts';

const text = readFileSync('test/fixtures/settings-v1.json', 'utf8');
const { formatVersion, ...saved } = JSON.parse(text);
const changed = (change) => bytesOf(JSON.stringify({ formatVersion, ...saved, ...change }));

test('format 1 opens whole, from storage and from a file however it was saved', () => {
  expect(readStoredSettings(JSON.parse(text))).toEqual(saved);
  for (const bytes of [
    bytesOf(text),
    bytesOf(`\ufeff${text.replaceAll('\n', '\r\n')}`),
    utf16(text),
    bytesOf(exportSettings(saved)),
  ]) {
    expect(importSettings(bytes)).toEqual(saved);
  }
});

test.each([
  [bytesOf('{"crawlers": '), 'not valid JSON'],
  [bytesOf('[]'), 'not a settings export'],
  [new Uint8Array(1_000_001), 'over 1 MB'],
  [changed({ formatVersion: 2 }), 'format version 2'],
  [changed({ cacheMinutes: 2000 }), '“cacheMinutes” must be a whole number from 1 to 1440'],
  [changed({ crawlers: [] }), 'at least one crawler'],
  [changed({ reading: 'bing' }), '“reading” must be one of'],
  [changed({ primary: 'CCBot' }), '“CCBot”, is not among'],

  [
    changed({ customCrawlers: [{ token: '<b>', fallbackTokens: [], reading: 'google' }] }),
    '“customCrawlers.0.token”',
  ],
])('a bad import names its cause (%#)', (bytes, cause) => {
  expect(() => importSettings(bytes)).toThrow(cause);
});

test('an export from before a setting existed gets its default', () => {
  expect(importSettings(changed({ pausedSites: undefined }))).toEqual({ ...saved, pausedSites: [] });
});

test('damage to a stored record costs only the damaged value', () => {
  const stored = { ...saved, cacheMinutes: 'soon', pausedSites: [7, 'bank.example'] };
  expect(readStoredSettings(stored)).toEqual({ ...saved, cacheMinutes: 60 });
  expect(readStoredSettings('nonsense')).toEqual(DEFAULT_SETTINGS);
});

test('a paused site covers its subdomains, and no look-alike', () => {
  expect(
    ['bank.example', 'www.bank.example', 'mybank.example'].map((host) => pausesOf(saved, host).length),
  ).toEqual([1, 1, 0]);
});
