import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { chunksOfBlob } from '../../../lib/base/text/chunks.ts';
import { count } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { parseWebUrl } from '../../../lib/base/url/parse.ts';
import type { Tab } from '../../../lib/client/pages.ts';
import { type UrlBatch, urlsOfPage } from '../../../lib/jobs/inputs/batch.ts';
import { readSitemaps, sitemapFetcher, sitemapsOfSite } from '../../../lib/jobs/inputs/sitemap.ts';
import { readUrlFile } from '../../../lib/jobs/inputs/url-file.ts';
import type { AddedUrls, UrlSource } from '../../../lib/jobs/inputs/url-set.ts';
import { addUrls, NO_URLS, SITEMAP_SOURCE } from '../../../lib/jobs/inputs/url-set.ts';
import { looksLikeLog } from '../../../lib/jobs/logs/lines.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import { networkFor } from '../../../lib/settings/settings.ts';
import { Button, FileButton } from '../../ui/Button.tsx';
import { Form } from '../../ui/Form.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useAction } from '../../ui/use-action.tsx';
import { useDrop } from '../use-drop.ts';
import { yieldToPage } from '../use-job.ts';
import type { Workspace } from '../workspace.ts';
import { ImportResult } from './ImportResult.tsx';

export interface UrlsProps {
  workspace: Workspace;
  isShown: boolean;
  tab: Tab | null;
}

type Source = (signal: AbortSignal) => Promise<UrlSource & { batches: AsyncIterable<UrlBatch> | UrlBatch[] }>;

export function UrlSources({
  workspace: { client, opened, draft, urlSet, setUrlSet, handed, settings, show },
  isShown,
  tab,
}: UrlsProps): JSX.Element {
  const action = useAction();
  const running = useRef<AbortController | null>(null);
  const [read, setRead] = useState(0);

  const [last, setLast] = useState<{ result: AddedUrls; reread?: (column: string) => unknown } | null>(null);

  const add = (source: Source, onto = urlSet, reread?: (column: string) => unknown): Promise<boolean> =>
    action.run(async () => {
      running.current?.abort(new Error('Cancelled. Nothing was added.'));
      running.current = new AbortController();
      const { signal } = running.current;
      setRead(0);
      setLast(null);
      const { batches, ...from } = await source(signal);
      const result = await addUrls(onto, batches, from, async (total) => {
        setRead(total);
        await yieldToPage();
        signal.throwIfAborted();
      });
      if (result.added + result.repeats + result.skipped.length === 0)
        throw new Error('There was no URL to add.');
      setUrlSet(result.set);
      setLast({ result, reread });
    });

  // Choosing another column reads the file again, onto the list as it was before.
  const addList = (blob: Blob, column?: string): Promise<boolean> =>
    add(
      async (signal) => ({
        batches: readUrlFile(chunksOfBlob(blob), {
          base: opened.origin,
          column,
          fetchSitemap: sitemapFetcher(client.network, {
            signal,
            namedBy: { url: opened.origin, address: opened.live.address },
          }),
        }),
        name: blob instanceof File ? blob.name : 'pasted',
      }),
      urlSet,
      (other) => addList(blob, other),
    );
  const [log, setLog] = useState<File | null>(null);
  async function addFile(file: File): Promise<void> {
    const isLog = await looksLikeLog(file);
    setLog(isLog ? file : null);
    if (!isLog) addList(file);
  }
  useDrop(addFile, isShown, handed?.view === 'urls' ? handed.file : null);

  const fromTab = (list: (id: number) => Promise<string[]>) => () =>
    add(async () => {
      const { tab: now } = await client.tab();
      const cached = await client.cached({ origin: new URL(now.url).origin, isPrivate: now.isPrivate });
      return {
        name: 'page',
        batches: [urlsOfPage(await list(now.id))],
        namedBy: { url: now.url, address: cached?.snapshot.address ?? null },
      };
    });

  const fromSitemaps: Source = async (signal) => ({
    name: SITEMAP_SOURCE,
    batches: readSitemaps(
      sitemapsOfSite(opened.live, draft.settled.snapshot),
      sitemapFetcher(networkFor(client.network, settings, opened.origin, opened.isPrivate), { signal }),
    ),
  });

  const hasPage = tab !== null && parseWebUrl(tab.url) !== null;
  return (
    <section class="card padded stack" aria-label="Add URLs">
      <Form kind="sources" onSubmit={(field) => addList(new Blob([field('urls')]))}>
        <textarea
          name="urls"
          rows={2}
          aria-label="URLs or paths"
          spellcheck={false}
          placeholder="Paste URLs or paths, one on each line, or cells from a spreadsheet"
        />
        <Button look="primary">Add URLs</Button>
      </Form>
      <div class="row wrap">
        <FileButton look="compact" onFile={addFile}>
          List, workbook or sitemap
        </FileButton>
        <Button look="compact" onClick={() => add(fromSitemaps)}>
          {opened.origin === NO_SITE ? 'The draft’s sitemaps' : 'The site’s sitemaps'}
        </Button>
        {hasPage && (
          <Button
            look="compact"
            onClick={fromTab(async (id) => (await client.links(id)).map(({ url }) => url))}
          >
            The tab’s links
          </Button>
        )}
        {hasPage && (
          <Button look="compact" onClick={fromTab(client.resources)}>
            The tab’s scripts, styles and images
          </Button>
        )}
        <span class="grow" />
        {action.busy && (
          <>
            <span class="muted small">Reading: {count(read, 'URL')}</span>
            <Button
              look="compact"
              onClick={() => running.current?.abort(new Error('Cancelled. Nothing was added.'))}
            >
              Cancel
            </Button>
          </>
        )}
        <Button
          look="compact"
          disabled={action.busy || urlSet.urls.length + urlSet.skipped.length === 0}
          onClick={() => action.run(() => setUrlSet(NO_URLS))}
        >
          Clear list
        </Button>
      </div>
      {log && (
        <Notice tone="accent" isLive>
          {visible(log.name)} is an access log, not a list. From there, its URLs can join this one.
          <div class="row choices-row">
            <Button
              look="compact"
              onClick={() => {
                setLog(null);
                show('logs', log);
              }}
            >
              Read it in Logs
            </Button>
            <Button
              look="compact"
              onClick={() => {
                setLog(null);
                addList(log);
              }}
            >
              Read it as a list
            </Button>
          </div>
        </Notice>
      )}
      {action.notice}
      {last?.result.set === urlSet && <ImportResult result={last.result} onColumn={last.reread} />}
    </section>
  );
}
