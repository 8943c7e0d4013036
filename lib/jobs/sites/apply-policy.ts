import { zipSync } from 'fflate';
import { fromBase64, sameBytes } from '../../base/text/bytes.ts';
import { messageOf } from '../../base/text/phrases.ts';
import { localSnapshot, type Snapshot } from '../../net/snapshot/snapshot.ts';
import { draftBytes, openDraft } from '../drafts/draft.ts';
import { mergeDraft } from '../drafts/merge.ts';
import { type DraftSources, openSite, siteName } from '../drafts/open.ts';
import { draftRecord } from '../drafts/records.ts';
import { choicesOf, writeChoices } from '../policy/ai-block.ts';
import type { Stances } from '../policy/ai-preferences.ts';

/** What applying the AI policy did for one site. */
export type AppliedPolicy = { origin: string } & ({ live: Snapshot; draft: Snapshot } | { problem: string });

/** Writes the AI block into a site's draft, which starts from the live file unless the user already has one. */
export async function applyPolicy(
  sources: DraftSources,
  origin: string,
  stances: Stances,
): Promise<AppliedPolicy> {
  try {
    const { live, base, warning } = await openSite(sources, origin, false);
    if (warning) return { origin, problem: warning };
    let bytes = base;
    await sources.saved.drafts.update(origin, (saved) => {
      const draft = openDraft(
        saved ? mergeDraft(fromBase64(saved.base), base, fromBase64(saved.body)) : base,
      );
      bytes = draftBytes({ ...draft, text: writeChoices(draft.text, { ...choicesOf(draft.text), stances }) });
      return sameBytes(bytes, base) ? null : draftRecord(bytes, base);
    });
    return { origin, live, draft: localSnapshot(origin, bytes, live.fetchedAt) };
  } catch (error) {
    return { origin, problem: messageOf(error) };
  }
}

/** A folder for each site, with its robots.txt. */
export const zipDrafts = (applied: readonly AppliedPolicy[]): Uint8Array<ArrayBuffer> =>
  zipSync(
    Object.fromEntries(
      applied.flatMap((each) =>
        'draft' in each
          ? [[`${siteName(each.origin).replace(/[^\w.-]+/g, '_')}/robots.txt`, each.draft.body]]
          : [],
      ),
    ),
  ) as Uint8Array<ArrayBuffer>;
