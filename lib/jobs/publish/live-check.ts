import { USE_FIELDS } from '../../answers/report/ai-products.ts';
import { isMainProduct, type SiteAnswer } from '../../answers/report/product-wording.ts';
import { withoutManagedLines } from '../../answers/signals/cloudflare.ts';
import { sameBytes } from '../../base/text/bytes.ts';
import { decodeText, encodeText } from '../../base/text/encoding.ts';
import { AI_USES, type AiUse } from '../../engine/crawlers/purposes.ts';
import type { Network } from '../../net/fetch/transport.ts';
import { fetchSnapshot, robotsUrl, type Snapshot, wasFileRead } from '../../net/snapshot/snapshot.ts';
import { type Changes, findChanges, matters } from '../compare/changes.ts';
import { openDraft } from '../drafts/draft.ts';
import { blockOf, choicesOf } from '../policy/ai-block.ts';
import { productsUnder } from '../policy/ai-state.ts';
import type { Platform } from './platforms.ts';

export interface ProductDifference {
  name: string;
  use: AiUse;
  live: SiteAnswer;
  draft: SiteAnswer;
}

function productDifferences(live: Snapshot, draft: Snapshot): ProductDifference[] {
  const wanted = productsUnder(draft);
  return productsUnder(live).flatMap((row, index) =>
    AI_USES.map((use) => ({
      name: row.name,
      use,
      live: row[USE_FIELDS[use]],
      draft: wanted[index]?.[USE_FIELDS[use]] ?? null,
    })).filter((each) => each.live !== each.draft),
  );
}

/** What is still missing from the live file, and its likely cause. */
export type LiveCheck = { live: Snapshot; products: ProductDifference[] } & (
  | { state: 'published' | 'unread' }
  | { state: 'cached' | 'cloudflare' | 'unchanged' | 'platform'; changes: Changes }
);

const changesFrom = (before: Snapshot, after: Snapshot): Changes =>
  findChanges({ before, after, urls: [], chosen: [], reading: null });

/** By effect, and as far as the platform can express the draft. */
function agrees(live: Snapshot, draft: Snapshot, { form }: Platform): boolean {
  const { stances } = choicesOf(openDraft(draft.body).text);
  if (form === 'setting' && Object.keys(stances).length > 0)
    return (
      wasFileRead(live) &&
      !productDifferences(live, draft).some((each) => stances[each.use] && isMainProduct(each))
    );
  const changes = changesFrom(live, draft);
  const isAlike = !matters(form === 'next' ? { ...changes, signals: [] } : changes);
  return isAlike && changes.delays.length + changes.sitemaps.added.length === 0;
}

const ownPart = (snapshot: Snapshot): Snapshot => ({
  ...snapshot,
  body: encodeText(withoutManagedLines(decodeText(snapshot.body))),
});

/** `live` has just been fetched, and `started` is the file that the draft was started from. */
export async function checkLive(
  { live, draft, started }: { live: Snapshot; draft: Snapshot; started: Uint8Array },
  platform: Platform,
  network: Network,
): Promise<LiveCheck> {
  const found = { live, products: productDifferences(live, draft) };
  if (!wasFileRead(live)) return { ...found, state: 'unread' };
  if (agrees(live, draft, platform)) return { ...found, state: 'published' };
  const differing = { ...found, changes: changesFrom(live, draft) };
  if (agrees(ownPart(live), ownPart(draft), platform)) return { ...differing, state: 'cloudflare' };
  // Most caches take a new query for a new file.
  const uncached = await fetchSnapshot(live.origin, network, {
    url: `${robotsUrl(live.origin)}?${live.fetchedAt}`,
  });
  if (uncached.status === 200 && agrees(ownPart(uncached), ownPart(draft), platform))
    return { ...differing, state: 'cached' };
  const hasBlock =
    blockOf(openDraft(draft.body).text) !== '' &&
    blockOf(openDraft(live.body).text) === blockOf(openDraft(draft.body).text);
  return { ...differing, state: sameBytes(live.body, started) && !hasBlock ? 'unchanged' : 'platform' };
}
