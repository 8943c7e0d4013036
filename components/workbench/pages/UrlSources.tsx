import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { chunksOfBlob } from '../../../lib/base/text/chunks.ts';
import { count, messageOf } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { parseWebUrl } from '../../../lib/base/url/parse.ts';
import type { Tab } from '../../../lib/client/browser.ts';
import { type Done, yieldToPage } from '../../../lib/client/live.ts';
import type { Import } from '../../../lib/client/url-list-store.ts';
import { type UrlBatch, urlsOfPage } from '../../../lib/jobs/inputs/batch.ts';
import { readSitemaps, sitemapFetcher, sitemapsOfSite } from '../../../lib/jobs/inputs/sitemap.ts';
import { readUrlFile } from '../../../lib/jobs/inputs/url-file.ts';
import { gatherUrls, NO_URLS, SITEMAP_SOURCE, type UrlSource } from '../../../lib/jobs/inputs/url-set.ts';
import { looksLikeLog } from '../../../lib/jobs/logs/reading/lines.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import { networkFor } from '../../../lib/settings/settings.ts';
import { Button, FileButton } from '../../ui/Button.tsx';
import { Form } from '../../ui/Form.tsx';
import { TextArea } from '../../ui/fields.tsx';
import { Progress } from '../../ui/Progress.tsx';
import { Question } from '../../ui/Question.tsx';
import { useTask } from '../../ui/use-task.tsx';
import { useDrop } from '../use-drop.ts';
import type { Workspace } from '../workspace.ts';
import { ImportResult, type ListChoice } from './ImportResult.tsx';

export interface PagesProps {
  workspace: Workspace;
  isShown: boolean;
  tab: Tab | null;
}

type Source = (signal: AbortSignal) => Promise<UrlSource & { batches: AsyncIterable<UrlBatch> | UrlBatch[] }>;

export function UrlSources({ workspace, isShown, tab }: PagesProps): JSX.Element {
  const { client, opened, draft, urls, handed, settings, show } = workspace;
  const task = useTask<
    Partial<Done> & { added?: Import; reread?: (choice: ListChoice, added: Import) => unknown }
  >();
  const { added, reread } = (!task.busy && task.result) || {};
  const namedBy = { url: opened.origin, address: opened.live.address };
  const network = networkFor(client.network, settings, opened.origin, opened.isPrivate);

  const add = (source: Source, again?: typeof reread, inPlaceOf?: Import): Promise<boolean> =>
    task.run(async (signal, onProgress) => {
      const { batches, ...from } = await source(signal);
      const read = await gatherUrls(batches, from, async (total) => {
        onProgress(`Read ${count(total, 'URL')}`, 0);
        await yieldToPage();
        signal.throwIfAborted();
      });
      const added = await (source === fromSitemaps ? urls.addSitemaps(read) : urls.add(read, inPlaceOf));
      return { added, reread: again };
    });

  const addList = (blob: Blob, choice?: ListChoice, inPlaceOf?: Import): Promise<boolean> =>
    add(
      async (signal) => ({
        batches: readUrlFile(chunksOfBlob(blob), {
          base: opened.origin,
          ...choice,
          fetchSitemap: sitemapFetcher(network, { signal, namedBy }),
        }),
        name: blob instanceof File ? blob.name : 'pasted',
      }),
      (other, earlier) => addList(blob, other, earlier),
      inPlaceOf,
    );
  const [log, setLog] = useState<File | null>(null);
  /** Search Console gives one zip for each reason, so several are read as one list. */
  const addLists = (files: File[]): Promise<boolean> =>
    add(async (signal) => {
      async function* batches(): AsyncGenerator<UrlBatch> {
        for (const file of files)
          try {
            const fetchSitemap = sitemapFetcher(network, { signal, namedBy });
            for await (const { layout: _, ...batch } of readUrlFile(chunksOfBlob(file), {
              base: opened.origin,
              fetchSitemap,
            }))
              yield { source: file.name, ...batch };
          } catch (error) {
            throw new Error(`Nothing was added. ${file.name}: ${messageOf(error)}`);
          }
      }
      return { batches: batches(), name: 'files' };
    });
  async function addFile(file: File, all: File[]): Promise<unknown> {
    const isLog = await looksLikeLog(file);
    setLog(isLog ? file : null);
    return isLog || (all.length > 1 ? addLists(all) : addList(file));
  }
  useDrop(addFile, isShown, handed?.view === 'pages' ? handed.file : null);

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
    namedBy,
    batches: readSitemaps(
      sitemapsOfSite(opened.live, draft.settled.value.snapshot),
      sitemapFetcher(network, { signal, namedBy }),
    ),
  });

  const hasPage = tab !== null && parseWebUrl(tab.url) !== null;
  return (
    <section class="card padded stack" aria-label="Add URLs">
      <Form kind="sources" onSubmit={(field) => addList(new Blob([field('urls')]))}>
        <TextArea
          name="urls"
          rows={2}
          label="URLs or paths"
          placeholder="Paste URLs or paths, one on each line, or cells from a spreadsheet"
        />
        <Button>Add URLs</Button>
      </Form>
      <div class="row wrap">
        <FileButton look="compact" multiple onFile={addFile}>
          Lists, exports or a redirect map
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
        <Button look="compact" disabled={urls.set.value === NO_URLS} onClick={() => task.run(urls.clear)}>
          Clear list
        </Button>
      </div>
      {log && (
        <Question
          choices={{ 'Read it in Logs': () => show('logs', log), 'Read it as a list': () => addList(log) }}
          onEnd={() => setLog(null)}
        >
          {visible(log.name)} is an access log, not a list. From there, its URLs can join this one.
        </Question>
      )}
      <Progress task={task} />
      {task.notice}
      {added && <ImportResult result={added} onChoice={reread && ((choice) => reread(choice, added))} />}
    </section>
  );
}
