import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { CATALOGUE } from '../../../lib/crawlers/catalogue.ts';
import type { KnownCrawler } from '../../../lib/crawlers/types.ts';
import { isSendable, userAgentOf } from '../../../lib/crawlers/user-agent.ts';
import { GOOGLEBOT_DESKTOP } from '../../../lib/crawlers/user-agent-strings.ts';
import { describeFailure } from '../../../lib/fetch/failure-wording.ts';
import { type Fetched, isSuccess } from '../../../lib/fetch/resource.ts';
import { headerValues } from '../../../lib/fetch/transport.ts';
import { type Answer, askAsCrawler, type Side } from '../../../lib/inspect/ask-as-crawler.ts';
import { describeConclusions } from '../../../lib/inspect/ask-wording.ts';
import { NO_SITE } from '../../../lib/snapshot/snapshot.ts';
import { sameBytes } from '../../../lib/text/bytes.ts';
import { formatSize } from '../../../lib/text/phrases.ts';
import { visible } from '../../../lib/text/visible.ts';
import { typedUrl } from '../../../lib/url/typed.ts';
import { OutcomeMark, Redirects, SiteText, VerdictReason } from '../../report/parts.tsx';
import { Button } from '../../ui/Button.tsx';
import { Form } from '../../ui/Form.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useAction } from '../../ui/use-action.tsx';
import { Compare } from '../changes/Compare.tsx';
import type { Workspace } from '../workspace.ts';

export function AskView({ workspace }: { workspace: Workspace }): JSX.Element {
  const { client, opened, reading, ownUrls } = workspace;
  // A control token sends no requests, so there is nothing to ask as.
  const crawlers = [...new Set([...workspace.crawlers, ...CATALOGUE])].filter(({ fetches }) => fetches);
  const [crawler, setCrawler] = useState(crawlers[0] as KnownCrawler);
  const [userAgent, setUserAgent] = useState(userAgentOf(crawler));
  const [typed, setTyped] = useState(opened.origin === NO_SITE ? '' : (ownUrls[0] ?? `${opened.origin}/`));
  const [shown, setShown] = useState<{ answer: Answer; token: string } | null>(null);
  const action = useAction();

  const choose = (token: string): void => {
    const chosen = crawlers.find((each) => each.token === token) ?? crawler;
    setCrawler(chosen);
    setUserAgent(userAgentOf(chosen));
  };
  async function ask(): Promise<void> {
    setShown(null);
    const url = typedUrl(typed, opened.origin === NO_SITE ? null : opened.origin);
    if (!isSendable(userAgent)) throw new Error('A User-Agent has 1 to 1,000 plain ASCII characters.');
    setShown({
      answer: await askAsCrawler({ url: url.href, crawler, userAgent, reading }, client.network),
      token: crawler.token,
    });
  }

  return (
    <div class="page stack loose">
      <Form kind="card padded stack" onSubmit={() => void action.run(ask)}>
        <div>
          <h2>Does the site answer a crawler as it answers you?</h2>
          <p class="muted">
            Fetches robots.txt and the page twice, without cookies: with this browser’s User-Agent, and with
            the crawler’s. Your own browsing is not affected.
          </p>
        </div>
        <div class="row wrap controls">
          <label class="field">
            Crawler
            <select
              name="crawler"
              value={crawler.token}
              onChange={(event) => choose(event.currentTarget.value)}
            >
              {crawlers.map(({ token }) => (
                <option key={token} value={token}>
                  {token}
                </option>
              ))}
            </select>
          </label>
          <label class="field grow">
            Page
            <input
              name="page"
              value={typed}
              spellcheck={false}
              placeholder="https://example.com/"
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <Button look="primary" disabled={action.busy}>
            {action.busy ? 'Asking…' : `Ask as ${crawler.token}`}
          </Button>
        </div>
        <label class="field">
          User-Agent to send
          {!crawler.userAgent && ' (made up from its name; paste the real one if you have it)'}
          <input
            value={userAgent}
            spellcheck={false}
            onInput={(event) => setUserAgent(event.currentTarget.value)}
          />
        </label>
        {crawler.token === 'Googlebot' && (
          <div class="row">
            {Object.entries({ Smartphone: userAgentOf(crawler), Desktop: GOOGLEBOT_DESKTOP }).map(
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
        )}
        <Notice>
          Sites may verify real crawlers by their IP address. A refusal here may be aimed at impostors, and
          the real crawler may get a different response.
        </Notice>
        {action.notice}
      </Form>
      <div aria-live="polite" class="stack loose">
        {shown && <Answers workspace={workspace} {...shown} />}
      </div>
    </div>
  );
}

function describe(fetched: Fetched | null): ComponentChildren {
  if (!fetched) return 'Not fetched';
  const { status, failure, body, redirects, headers } = fetched;
  return (
    <>
      <strong>{failure ? 'No answer' : status}</strong>{' '}
      {failure
        ? visible(`(${describeFailure(failure)})`)
        : isSuccess(status) && `· ${formatSize(body.length)}`}
      <Redirects redirects={redirects} />
      {headerValues(headers, 'x-robots-tag').map((value) => (
        <p key={value}>
          <SiteText>{`X-Robots-Tag: ${value}`}</SiteText>
        </p>
      ))}
    </>
  );
}

function Answers({
  workspace,
  answer,
  token,
}: {
  workspace: Workspace;
  answer: Answer;
  token: string;
}): JSX.Element {
  const { browser, crawler } = answer;
  const row = (title: string, cell: (side: Side) => ComponentChildren): JSX.Element => (
    <tr>
      <th scope="row">{title}</th>
      <td>{cell(browser)}</td>
      <td>{cell(crawler)}</td>
    </tr>
  );
  const hasTwoFiles =
    [browser, crawler].every(({ snapshot }) => isSuccess(snapshot.status)) &&
    !sameBytes(browser.snapshot.body, crawler.snapshot.body);
  return (
    <>
      <section class="card padded stack answers" aria-label="Answers">
        {describeConclusions(answer, token).map(({ isProblem, title, text }) => (
          <Notice key={title} tone={isProblem ? 'warn' : 'accent'} title={title}>
            {visible(text)}
          </Notice>
        ))}
        <table>
          <thead>
            <tr>
              <th scope="col">Request</th>
              <th scope="col">As this browser</th>
              <th scope="col">As {token}</th>
            </tr>
          </thead>
          <tbody>
            {row('robots.txt', ({ snapshot }) => describe(snapshot))}
            {row(`Its verdict for ${token}`, ({ verdict }) => (
              <span class="row">
                <OutcomeMark outcome={verdict.outcome} />
                <VerdictReason verdict={verdict} />
              </span>
            ))}
            {row('The page', ({ page }) => describe(page))}
          </tbody>
        </table>
      </section>
      {hasTwoFiles && <Compare workspace={workspace} before={browser.snapshot} after={crawler.snapshot} />}
    </>
  );
}
