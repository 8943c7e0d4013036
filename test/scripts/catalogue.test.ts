import { expect, test } from 'vitest';
import { CATALOGUE } from '../../lib/engine/crawlers/catalogue.ts';
import { communityCrawlersFor } from '../../lib/engine/crawlers/purposes.ts';
import { DAY } from '../../lib/net/snapshot/freshness.ts';
import { compareWithList, namesInList } from '../../scripts/catalogue/differences.ts';
import { NOW } from '../support/fakes.ts';

test('a newer list shows the names that we lack, those that it dropped, and stale records', () => {
  const names = namesInList('{"GPTBot": {}, "TeaBot/2.0": {}}');
  expect(namesInList('User-agent: GPTBot\nUser-agent: TeaBot\nDisallow: /')).toEqual(names);
  const { added, dropped, stale } = compareWithList(names, NOW);
  expect([added, stale]).toEqual([['TeaBot'], []]);
  expect(dropped).toContain(communityCrawlersFor('ai-search')[0].token);
  expect(compareWithList(names, NOW + 200 * DAY).stale).toHaveLength(CATALOGUE.length);
});
