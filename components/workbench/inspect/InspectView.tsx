import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { buildReport, type Report } from '../../../lib/answers/report/report.ts';
import { splitLines } from '../../../lib/base/text/encoding.ts';
import { count, formatNumber } from '../../../lib/base/text/phrases.ts';
import { originOf } from '../../../lib/base/url/parse.ts';
import { typedUrl } from '../../../lib/base/url/typed.ts';
import { CATALOGUE } from '../../../lib/engine/crawlers/catalogue.ts';
import type { KnownCrawler } from '../../../lib/engine/crawlers/types.ts';
import { isSendable, userAgentOf } from '../../../lib/engine/crawlers/user-agent.ts';
import { GOOGLEBOT_DESKTOP } from '../../../lib/engine/crawlers/user-agent-strings.ts';
import type { UrlSet } from '../../../lib/jobs/inputs/url-set.ts';
import { inspectPages, MOST_PAGES } from '../../../lib/jobs/pages/many-pages.ts';
import { disguiseOf } from '../../../lib/jobs/pages/visitor.ts';
import { NO_SITE } from '../../../lib/net/snapshot/snapshot.ts';
import { networkFor } from '../../../lib/settings/settings.ts';
import { Button } from '../../ui/Button.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { Form } from '../../ui/Form.tsx';
import { Checkbox, Select, TextArea } from '../../ui/fields.tsx';
import { Progress } from '../../ui/Progress.tsx';
import { useTask } from '../../ui/use-task.tsx';
import type { Workspace } from '../workspace.ts';
import { InspectResults } from './InspectResults.tsx';
import './inspect.css';

interface Props {
  workspace: Workspace;
  isShown: boolean;
}

export function InspectView({ workspace, isShown }: Props): JSX.Element {
  const { client, opened, reading, own, settings } = workspace;
  const urlSet = workspace.urls.set.value;
  const site = opened.origin === NO_SITE ? null : opened.origin;
  const crawlers = [...new Set([...workspace.crawlers, ...CATALOGUE])].filter(({ fetches }) => fetches);
  const [crawler, setCrawler] = useState(crawlers[0] as KnownCrawler);
  const [userAgent, setUserAgent] = useState(userAgentOf(crawler));
  const [asksAsCrawler, setAsksAsCrawler] = useState(true);
  const [done, setDone] = useState<{ reports: Report[]; of: number } | null>(null);
  const task = useTask();
  const listed = urlSet.urls.filter((url) => originOf(url) !== NO_SITE);

  const inspect = (urls: () => string[], namedBy?: UrlSet['origins']): unknown =>
    task.run(async (signal, onProgress) => {
      const wanted = [...new Set(urls())];
      if (wanted.length === 0) throw new Error('Type the URL or path of a page.');
      if (asksAsCrawler && !isSendable(userAgent))
        throw new Error('A User-Agent has 1 to 1,000 plain ASCII characters.');
      const network = networkFor(client.network, settings, opened.origin, opened.isPrivate);
      const disguises = asksAsCrawler ? disguiseOf(crawler, userAgent) : [];
      const reports: Report[] = [];
      const pages = inspectPages(wanted, {
        network,
        crawlers: [crawler],
        reading,
        signal,
        onWait: (message) =>
          onProgress(
            `${reports.length} of ${wanted.length} inspected. ${message}`,
            reports.length / wanted.length,
          ),
        disguises,
        namedBy,
      });
      setDone(null);
      onProgress(`Inspecting ${count(wanted.length, 'page')}`, 0);
      for await (const input of pages) {
        reports.push(buildReport(input));
        setDone({ reports: [...reports], of: wanted.length });
        onProgress(`Inspected ${reports.length} of ${wanted.length}`, reports.length / wanted.length);
      }
    });

  function choose(token: string): void {
    const chosen = crawlers.find((each) => each.token === token) ?? crawler;
    setCrawler(chosen);
    setUserAgent(userAgentOf(chosen));
  }

  return (
    <div class="page narrow stack loose" hidden={!isShown}>
      <Form
        kind="card padded stack"
        onSubmit={(field) =>
          void inspect(() =>
            splitLines(field('pages'))
              .filter((line) => line.trim())
              .map((line) => typedUrl(line, site).href),
          )
        }
      >
        <div>
          <h2>Why is a page not indexed?</h2>
          <p class="muted">
            Fetches each page as it is served, and runs no script. It takes four pages at a time, at most{' '}
            {formatNumber(MOST_PAGES)}, waits out Crawl-delay, and fetches nothing that robots.txt disallows
            for the crawler.
          </p>
        </div>
        <TextArea
          name="pages"
          rows={2}
          label="Pages"
          placeholder="URLs or paths, one on each line"
          defaultValue={site ? (own.urls[0] ?? `${site}/`) : ''}
        />
        <div class="row wrap">
          <Select
            name="crawler"
            label="Crawler"
            options={crawlers.map(({ token }) => token)}
            value={crawler.token}
            onChange={choose}
          />
          <label class="row grow as-crawler">
            <Checkbox checked={asksAsCrawler} onChange={setAsksAsCrawler} />
            Also ask with its User-Agent
          </label>
          {listed.length > 1 && (
            <Button onClick={() => inspect(() => listed, urlSet.origins)}>
              Inspect the list of {formatNumber(listed.length)}
            </Button>
          )}
          <Button look="primary">Run full check</Button>
        </div>
        {asksAsCrawler && (
          <Disclosure
            kind="small muted all-names"
            summary={
              crawler.userAgent ? 'The User-Agent to send' : 'The User-Agent to send is made up from its name'
            }
          >
            <div class="row wrap">
              <input
                class="grow"
                aria-label="User-Agent to send"
                value={userAgent}
                spellcheck={false}
                onInput={(event) => setUserAgent(event.currentTarget.value)}
              />
              {crawler.token === 'Googlebot' &&
                Object.entries({ Smartphone: userAgentOf(crawler), Desktop: GOOGLEBOT_DESKTOP }).map(
                  ([name, text]) => (
                    <Button
                      key={name}
                      look="compact"
                      pressed={userAgent === text}
                      onClick={() => setUserAgent(text)}
                    >
                      {name}
                    </Button>
                  ),
                )}
            </div>
          </Disclosure>
        )}
        <Progress task={task} />
        {task.notice}
      </Form>
      {done && <InspectResults {...done} site={opened.origin} />}
    </div>
  );
}
