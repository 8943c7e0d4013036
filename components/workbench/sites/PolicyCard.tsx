import type { JSX } from 'preact';
import { AI_WORDING } from '../../../lib/answers/report/ai-wording.ts';
import { chunksOfBlob } from '../../../lib/base/text/chunks.ts';
import { count } from '../../../lib/base/text/phrases.ts';
import { decodeUserFile } from '../../../lib/base/text/user-file.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { AI_USES } from '../../../lib/engine/crawlers/purposes.ts';
import { readUrlFile } from '../../../lib/jobs/inputs/url-file.ts';
import { addUrls, NO_URLS, summariseImport } from '../../../lib/jobs/inputs/url-set.ts';
import type { Stance } from '../../../lib/jobs/policy/ai-preferences.ts';
import { listsOf, POLICY_FILE } from '../../../lib/jobs/policy/policy.ts';
import { LARGEST_POLICY, withStance } from '../../../lib/jobs/policy/read-policy.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import { SiteText } from '../../report/parts.tsx';
import { Button, FileButton } from '../../ui/Button.tsx';
import { download } from '../../ui/download.ts';
import { Notice } from '../../ui/Notice.tsx';
import { Segments } from '../../ui/Segments.tsx';
import { useAction } from '../../ui/use-action.tsx';
import type { PolicyState } from '../use-policy.ts';

export async function policyText(file: File): Promise<string> {
  if (file.size > 2 * LARGEST_POLICY)
    throw new Error(`${file.name} is over 256 KiB, too large to be a policy.`);
  return decodeUserFile(new Uint8Array(await file.arrayBuffer()));
}

export function PolicyCard({
  state: { policy, problem, stored, change },
}: {
  state: PolicyState;
}): JSX.Element {
  const action = useAction();
  const setText = (text: () => string | Promise<string>): unknown =>
    action.run(async () => change({ text: await text() }));
  const loadList = (name: string, file: File): unknown =>
    action.run(async () => {
      const batches = readUrlFile(chunksOfBlob(file), {
        base: NO_SITE,
        fetchSitemap: () => Promise.reject(new Error('only the chosen file is read')),
      });
      const result = await addUrls(NO_URLS, batches, { name });
      const { isComplete, text } = summariseImport(result);
      if (!isComplete) throw new Error(`${file.name} was not loaded. ${text}`);
      await change({ lists: { ...stored.lists, [name]: result.set.urls } });
    });

  return (
    <section class="card" aria-label="Policy">
      <div class="card-head row wrap">
        <h2 class="grow">Your policy</h2>
        <FileButton look="quiet" accept=".yaml,.yml,.json" onFile={(file) => setText(() => policyText(file))}>
          Open
        </FileButton>
        <Button
          look="quiet"
          icon="download"
          disabled={!policy}
          onClick={() => download(POLICY_FILE, [stored.text], 'application/yaml')}
        >
          Download
        </Button>
      </div>
      <div class="padded stack">
        {AI_USES.map((use) => (
          <div key={use} class="row wrap">
            <strong class="grow" title={AI_WORDING[use].cost}>
              {AI_WORDING[use].short}
            </strong>
            <Segments
              name={use}
              label={AI_WORDING[use].short}
              options={
                [
                  ['allow', 'Allow'],
                  ['refuse', 'Refuse'],
                  [undefined, 'No stance'],
                ] as [Stance | undefined, string][]
              }
              value={policy?.ai[use]?.value}
              onChange={(stance) =>
                setText(() =>
                  problem
                    ? Promise.reject(new Error('Mend the file first.'))
                    : withStance(stored.text, use, stance),
                )
              }
            />
          </div>
        ))}
        <textarea
          name="policy"
          rows={5}
          aria-label="The policy file"
          spellcheck={false}
          placeholder={'version: 1\nexpect:\n  - crawlers: [Googlebot, bingbot]\n    allowed: [/, /shop/*]'}
          value={stored.text}
          onInput={({ currentTarget: { value } }) => setText(() => value)}
        />
        {problem && (
          <Notice tone="warn" isLive title="No site is held to this policy until it is mended">
            {visible(problem)}
          </Notice>
        )}
        {(policy ? listsOf(policy) : []).map(({ value }) => (
          <div key={value} class="row small">
            <span class="grow">
              <SiteText>{value}</SiteText>{' '}
              <span class="muted">
                {policy?.lists.has(value) ? count(policy.lists.get(value)?.length ?? 0, 'URL') : 'not loaded'}
              </span>
            </span>
            <FileButton look="compact" onFile={(file) => loadList(value, file)}>
              Choose the file
            </FileButton>
          </div>
        ))}
        {action.notice}
      </div>
    </section>
  );
}
