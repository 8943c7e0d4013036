import { zipSync } from 'fflate';
import type { Finding } from '../../answers/findings/finding.ts';
import { withoutManagedLines } from '../../answers/signals/cloudflare.ts';
import { fromBase64, sameBytes } from '../../base/text/bytes.ts';
import { decodeText, encodeText } from '../../base/text/encoding.ts';
import { messageOf } from '../../base/text/phrases.ts';
import { localSnapshot, type Snapshot } from '../../net/snapshot/snapshot.ts';
import { draftBytes, openDraft } from '../drafts/draft.ts';
import { mergeDraft } from '../drafts/merge.ts';
import { type DraftSources, openSite, siteName } from '../drafts/open.ts';
import { draftRecord } from '../drafts/records.ts';
import { choicesOf, writeChoices } from '../policy/ai-block.ts';
import { findingsUnder } from '../policy/findings-under.ts';
import { choicesIn, type Policy } from '../policy/policy.ts';

/** What applying the policy did for one site. `left` is where its draft still departs, and the findings that it adds. */
export type AppliedPolicy = { origin: string } & (
  | { live: Snapshot; draft: Snapshot; left: Finding[] }
  | { problem: string }
);

/** Writes the AI block into a site's draft, which starts from the live file unless the user already has one. */
export async function applyPolicy(
  sources: DraftSources,
  origin: string,
  policy: Policy,
): Promise<AppliedPolicy> {
  try {
    const { live, base, warning } = await openSite(sources, origin, false);
    if (warning) return { origin, problem: warning };
    let bytes = base;
    await sources.saved.drafts.update(origin, (saved) => {
      const draft = openDraft(
        saved ? mergeDraft(fromBase64(saved.base), base, fromBase64(saved.body)) : base,
      );
      bytes = draftBytes({
        ...draft,
        text: writeChoices(draft.text, { ...choicesOf(draft.text), ...choicesIn(policy) }),
      });
      return sameBytes(bytes, base) ? null : draftRecord(bytes, base);
    });
    const draft = localSnapshot(origin, bytes, live.fetchedAt);
    const [before, after] = [findingsUnder(live, policy), findingsUnder(draft, policy)];
    const added = after.findings.filter(
      ({ id, severity }) => severity !== 'info' && !before.findings.some((each) => each.id === id),
    );
    return { origin, live, draft, left: [...after.departures, ...added] };
  } catch (error) {
    return { origin, problem: messageOf(error) };
  }
}

/** A folder for each site, with its draft as it is now. A site whose draft is gone is left out. */
export async function zipDrafts(
  { drafts }: DraftSources['saved'],
  origins: readonly string[],
): Promise<Uint8Array<ArrayBuffer>> {
  const files: Record<string, Uint8Array> = {};
  for (const origin of origins) {
    const saved = await drafts.get(origin);
    if (saved)
      files[`${siteName(origin).replace(/[^\w.-]+/g, '_')}/robots.txt`] = encodeText(
        withoutManagedLines(decodeText(fromBase64(saved.body))),
      );
  }
  if (Object.keys(files).length === 0)
    throw new Error('None of these sites has a draft that differs from its live file.');
  return zipSync(files) as Uint8Array<ArrayBuffer>;
}
