import type { JSX } from 'preact';
import type { WorkbenchClient } from '../../lib/client/workbench.ts';
import { bytesOfFile, siteName } from '../../lib/drafts/open.ts';
import { NO_SITE } from '../../lib/snapshot/snapshot.ts';
import { encodeText } from '../../lib/text/encoding.ts';
import { Button, FileButton } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { Pill } from '../ui/Notice.tsx';
import { useDrop } from './use-drop.ts';
import { useJob } from './use-job.ts';

interface Props {
  client: WorkbenchClient;
  onSite: (site: string) => unknown;
  onText: (bytes: Uint8Array | Promise<Uint8Array>) => unknown;
}

export function Start({ client, onSite, onText }: Props): JSX.Element {
  const takeFile = (file: File): unknown => onText(bytesOfFile(file));
  useDrop(takeFile);
  const [drafts = [], watched = []] =
    useJob(() => Promise.all([client.drafts.sites(), client.history.watched()]), [client]).result ?? [];
  const sites = [...new Set([...drafts, ...watched.map(({ origin }) => origin)])];
  return (
    <div class="start stack loose">
      <div>
        <h2>Try an edit before you publish it</h2>
        <p class="muted">
          Open a site above, paste a robots.txt here, or drop a file anywhere. Nothing is uploaded.
        </p>
      </div>
      <Form kind="stack" onSubmit={(field) => void onText(encodeText(field('text')))}>
        <textarea
          name="text"
          rows={9}
          aria-label="Text of a robots.txt"
          spellcheck={false}
          placeholder={'User-agent: *\nDisallow: /admin/'}
        />
        <div class="row">
          <Button>Start from this text</Button>
          <FileButton onFile={takeFile}>Open a file</FileButton>
          {drafts.includes(NO_SITE) && (
            <span class="muted small">A new text replaces the saved one below.</span>
          )}
        </div>
      </Form>
      {sites.length > 0 && (
        <section class="stack" aria-label="Continue">
          <h3 class="eyebrow">Continue</h3>
          <ul class="card site-list">
            {sites.map((site) => {
              const watch = watched.find(({ origin }) => origin === site);
              return (
                <li key={site}>
                  <button type="button" class="row" onClick={() => onSite(site)}>
                    <span class="grow clip">{siteName(site)}</span>
                    {drafts.includes(site) && <Pill>Draft</Pill>}
                    {watch && (
                      <Pill tone={watch.hasUnseenChange ? 'accent' : 'plain'}>
                        {watch.hasUnseenChange ? 'Changed' : 'Watched'}
                      </Pill>
                    )}
                  </button>
                </li>
              );
            })}
          </ul>
        </section>
      )}
    </div>
  );
}
