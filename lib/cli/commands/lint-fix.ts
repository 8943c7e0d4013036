import type { Finding } from '../../answers/findings/finding.ts';
import { collect } from '../../base/text/chunks.ts';
import { count } from '../../base/text/phrases.ts';
import { hasWebScheme } from '../../base/url/parse.ts';
import { findChanges } from '../../jobs/compare/changes.ts';
import { draftBytes, LARGEST_DRAFT, openDraft } from '../../jobs/drafts/draft.ts';
import { fixAll } from '../../jobs/drafts/fix-all.ts';
import { LOCAL_ORIGIN, localSnapshot, type Snapshot } from '../../net/snapshot/snapshot.ts';
import type { Environment } from '../environment.ts';
import { chunksOf, replaceFile } from '../files.ts';
import { createStatus, painter } from '../terminal.ts';
import { changesAsText } from './changes-text.ts';

/** Makes the certain fixes in a file, and says on standard error what they change. */
export async function fixFile(
  path: string,
  findIn: (snapshot: Snapshot) => Finding[],
  environment: Environment,
): Promise<void> {
  if (hasWebScheme(path) || path === '-') throw new Error('--fix needs a file.');
  const input = await collect(chunksOf(path, environment), LARGEST_DRAFT);
  if (input.length > LARGEST_DRAFT)
    throw new Error(`${path} is over 4 MiB. Crawlers read only the first 500 KiB.`);
  const draft = openDraft(input);
  const snapshotOf = (body: Uint8Array): Snapshot =>
    localSnapshot(LOCAL_ORIGIN, body, environment.network.clock.now());
  const { text, fixed } = fixAll(draft.text, (each) =>
    findIn(snapshotOf(draftBytes({ ...draft, text: each }))),
  );
  const { say } = createStatus(environment);
  if (fixed.length === 0) return say('Nothing has a fix that is certain.');

  const output = draftBytes({ ...draft, text });
  const changes = findChanges({
    before: snapshotOf(input),
    after: snapshotOf(output),
    urls: [],
    chosen: [],
    reading: null,
  });
  await replaceFile(path, output);
  for (const { id, title, edits } of fixed)
    await say(`Fixed ${count(edits.length, 'line')}: ${title} [${id}]`);
  await environment.stderr.write(
    `\n${changesAsText(changes, [], painter({ ...environment, stdout: environment.stderr }))}\n`,
  );
}
