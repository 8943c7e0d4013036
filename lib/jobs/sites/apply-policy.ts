import { zipSync } from 'fflate';
import { messageOf } from '../../base/text/phrases.ts';
import type { Snapshot } from '../../net/snapshot/snapshot.ts';
import { localSnapshot } from '../../net/snapshot/snapshot.ts';
import { draftBytes, openDraft } from '../drafts/draft.ts';
import type { DraftSources } from '../drafts/open.ts';
import { openSite, siteName } from '../drafts/open.ts';
import { rebaseDraft } from '../drafts/rebase.ts';
import { storeDraft } from '../drafts/saving.ts';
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
    const opened = await openSite(sources, origin, false);
    const { live, base, saved, warning } = opened;
    if (warning) return { origin, problem: warning };
    const own = saved && rebaseDraft(saved.base, base, saved.body);
    const draft = openDraft(own ?? base);
    const bytes = draftBytes({
      ...draft,
      text: writeChoices(draft.text, { ...choicesOf(draft.text), stances }),
    });
    const problem = await storeDraft(sources.drafts, opened, { bytes, startedFrom: base });
    return problem
      ? { origin, problem: `The draft could not be saved: ${problem}.` }
      : { origin, live, draft: localSnapshot(origin, bytes, live.fetchedAt) };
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
