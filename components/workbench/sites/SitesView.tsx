import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { chunksOfBlob } from '../../../lib/base/text/chunks.ts';
import { encodeText } from '../../../lib/base/text/encoding.ts';
import { capitalise, formatNumber, quote } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { restoreHistory } from '../../../lib/jobs/sites/history.ts';
import type { WorkbenchClient } from '../../../lib/client/workbench.ts';
import { SIZE_LIMIT } from '../../../lib/engine/robots/source.ts';
import { bytesOfFile, looksLikeRobotsTxt } from '../../../lib/jobs/drafts/open.ts';
import { readUrlFile } from '../../../lib/jobs/inputs/url-file.ts';
import type { AddedUrls } from '../../../lib/jobs/inputs/url-set.ts';
import { addUrls, NO_URLS, summariseImport } from '../../../lib/jobs/inputs/url-set.ts';
import type { AppliedPolicy } from '../../../lib/jobs/sites/apply-policy.ts';
import { MOST_SITES } from '../../../lib/jobs/sites/site-record.ts';
import { originsIn, summariseSites } from '../../../lib/jobs/sites/site-columns.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import { Button, FileButton } from '../../ui/Button.tsx';
import { Form } from '../../ui/Form.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useAction } from '../../ui/use-action.tsx';
import { useDrop } from '../use-drop.ts';
import type { PolicyState } from '../use-policy.ts';
import { AppliedDrafts } from './AppliedDrafts.tsx';
import { PolicyCard, policyText } from './PolicyCard.tsx';
import { SitesTable } from './SitesTable.tsx';
import { useSites } from './use-sites.ts';
import './sites.css';

interface Props {
  client: WorkbenchClient;
  policy: PolicyState;
  onSite: (site: string) => unknown;
  onText: (bytes: Uint8Array | Promise<Uint8Array>) => unknown;
}

export function SitesView({ client, policy, onSite, onText }: Props): JSX.Element {
  const sites = useSites(client, policy.policy);
  const [applied, setApplied] = useState<AppliedPolicy[] | null>(null);
  const adding = useAction();
  const [imported, setImported] = useState<AddedUrls | null>(null);

  async function add(origins: string[]): Promise<void> {
    if (origins.length === 0) throw new Error('There was no site to add.');
    await client.sites.add(origins);
    sites.reload();
    sites.check(origins);
  }
  const addList = (list: Blob): Promise<boolean> =>
    adding.run(async () => {
      const batches = readUrlFile(chunksOfBlob(list), {
        base: null,
        fetchSitemap: () => Promise.reject(new Error('it is not read for a list of sites')),
      });
      const result = await addUrls(NO_URLS, batches, { name: 'list', mostOrigins: MOST_SITES });
      setImported(result);
      await add(originsIn(result.set));
    });
  async function takeFile(file: File): Promise<unknown> {
    if (/\.ya?ml$/i.test(file.name))
      return adding.run(async () => policy.change({ text: await policyText(file) }));
    if (/\.json$/i.test(file.name))
      return adding.run(() => restoreHistory(client, file).finally(sites.reload));
    return looksLikeRobotsTxt(new Uint8Array(await file.slice(0, SIZE_LIMIT).arrayBuffer()))
      ? onText(bytesOfFile(file))
      : addList(file);
  }
  useDrop(takeFile);
  const lost = imported?.skipped.filter(({ isHarmless }) => !isHarmless) ?? [];

  return (
    <div class="sites-view">
      <div class="page stack loose">
        <div class="intro">
          <h2>
            {sites.rows?.length ? summariseSites(sites.rows) : 'Your sites, and what each tells crawlers'}
          </h2>
          <p class="muted">
            Open a site to edit its robots.txt, test URLs, inspect pages or read its log. Nothing is uploaded.
          </p>
        </div>
        {sites.problem && <Notice tone="warn">{sites.problem}</Notice>}
        <section class="card padded stack" aria-label="Add sites">
          <Form kind="sources" onSubmit={(field) => addList(new Blob([field('sites')]))}>
            <textarea
              name="sites"
              rows={1}
              aria-label="Domains"
              spellcheck={false}
              placeholder={`Paste up to ${formatNumber(MOST_SITES)} domains, one on each line`}
            />
            <Button look="primary">Add sites</Button>
          </Form>
          <div class="row wrap">
            <Button look="compact" onClick={() => adding.run(async () => add(await client.openOrigins()))}>
              Add the open tabs
            </Button>
            <FileButton look="compact" onFile={takeFile}>
              Import a list or history
            </FileButton>
          </div>
          {adding.notice}
          {imported && lost.length > 0 && (
            <Notice tone="warn" isLive>
              {visible(
                `${summariseImport(imported).text} ${lost
                  .slice(0, 5)
                  .map(({ place, text, problem }) => `${capitalise(place)}, ${quote(text)}: ${problem}.`)
                  .join(' ')}`,
              )}
            </Notice>
          )}
        </section>
        {sites.rows && sites.rows.length > 0 && (
          <SitesTable
            client={client}
            sites={sites}
            rows={sites.rows}
            policy={policy.policy}
            onSite={onSite}
            onApplied={setApplied}
          />
        )}
        {applied && <AppliedDrafts client={client} applied={applied} onSite={onSite} />}
        <div class="compare">
          <PolicyCard state={policy} />
          <section class="card" aria-label="Without a site">
            <div class="card-head row">
              <h2 class="grow">Try a file without a site</h2>
              {sites.drafts.includes(NO_SITE) && (
                <Button look="compact" onClick={() => onSite(NO_SITE)}>
                  Continue the pasted text
                </Button>
              )}
            </div>
            <Form kind="padded stack" onSubmit={(field) => void onText(encodeText(field('text')))}>
              <textarea
                name="text"
                rows={5}
                aria-label="Text of a robots.txt"
                spellcheck={false}
                placeholder={'User-agent: *\nDisallow: /admin/'}
              />
              <div class="row wrap">
                <Button>Start from this text</Button>
                <FileButton onFile={(file) => onText(bytesOfFile(file))}>Open a file</FileButton>
                {sites.drafts.includes(NO_SITE) && (
                  <span class="muted small">A new text replaces the saved one.</span>
                )}
              </div>
            </Form>
          </section>
        </div>
      </div>
    </div>
  );
}
