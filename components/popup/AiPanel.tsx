import type { JSX } from 'preact';
import { type AiAnswer, type AiCrawlerReport, mayIgnoreRobots } from '../../lib/answers/report/ai-answer.ts';
import type { AiReport, AiUseReport } from '../../lib/answers/report/ai-report.ts';
import { AI_WORDING, ANSWER_LABELS, aiAnswerInBrief } from '../../lib/answers/report/ai-wording.ts';
import type { ReportWithoutFindings } from '../../lib/answers/report/report.ts';
import { ACCESS_LABELS } from '../../lib/answers/report/wording.ts';
import type { Statement } from '../../lib/answers/signals/ai/statement.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { OUTCOME_LABELS } from '../../lib/net/snapshot/verdict-wording.ts';
import { LineLink, OutcomeMark, type ShowLine, SiteLink, SiteText } from '../report/parts.tsx';
import { Button } from '../ui/Button.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Notice, Pill, type Tone } from '../ui/Notice.tsx';
import { useTask } from '../ui/use-task.tsx';

// Refusing AI use may well be the owner's intention, so neither yes nor no looks like a fault.
const TONES: Record<AiAnswer, Tone> = {
  yes: 'accent',
  no: 'accent',
  partly: 'accent',
  conflicting: 'warn',
  unstated: 'plain',
  unconfirmed: 'plain',
};

const GROUPS = { name: 'Named', fallback: 'Fallback', prefix: 'Prefix', star: 'Under *' };

export const AiStrip = ({ ai, onOpen }: { ai: AiReport; onOpen: () => void }): JSX.Element => (
  <button type="button" class="ai-strip" onClick={onOpen}>
    {ai.uses.map((use) => (
      <span key={use.use}>
        <span class="muted small">{AI_WORDING[use.use].short}</span> <strong>
          {aiAnswerInBrief(use)}
        </strong>{' '}
      </span>
    ))}
  </button>
);

interface Props {
  answers: ReportWithoutFindings;
  loadExtras: () => Promise<void>;
  onLine: ShowLine;
}

export function AiPanel({ answers: { ai, robots, page }, loadExtras, onLine }: Props): JSX.Element {
  const loading = useTask();
  const managed = robots.managedByCloudflare;
  return (
    <>
      <ul class="rows">
        {ai.uses.map((use) => (
          <li key={use.use}>
            <Disclosure
              kind="ai-use"
              summary={
                <span class="grow">
                  <span class="row">
                    <strong class="grow">{AI_WORDING[use.use].question}</strong>
                    <Pill tone={TONES[use.answer]}>{ANSWER_LABELS[use.answer]}</Pill>
                  </span>
                  <span class="muted small">{visible(use.summary)}</span>
                </span>
              }
            >
              {use.statements.map((statement, index) => (
                <Evidence key={index} statement={statement} onLine={onLine} />
              ))}
              <p class="small muted">{AI_WORDING[use.use].cost}</p>
              <CrawlerTable use={use} onLine={onLine} />
            </Disclosure>
          </li>
        ))}
      </ul>
      <div class="section stack small">
        {managed && (
          <Notice tone="accent" title="Cloudflare manages part of this file">
            It adds {managed.to - managed.from + 1} lines from{' '}
            <LineLink line={managed.from} onLine={onLine} />. They are set in its dashboard, and are not in
            the site’s own file.
          </Notice>
        )}
        {!(page?.headersSeen && page.documentSeen) && (
          <p class="muted">
            {page?.documentSeen ? 'The page’s headers were' : 'The page itself was'} not seen, and may hold
            more.
          </p>
        )}
        {ai.extras ? (
          <dl class="facts">
            {Object.entries({ 'tdmrep.json': ai.extras.tdmrep, 'llms.txt': ai.extras.llmsTxt }).map(
              ([name, { url, found, summary }]) => [
                <dt key={name}>{found ? <SiteLink url={url}>{name}</SiteLink> : name}</dt>,
                <dd key={url}>{visible(summary)}</dd>,
              ],
            )}
          </dl>
        ) : (
          <div class="row">
            <p class="grow muted">Also check tdmrep.json and llms.txt.</p>
            <Button look="compact" disabled={loading.busy} onClick={() => loading.run(loadExtras)}>
              Check both
            </Button>
          </div>
        )}
        {loading.notice}
      </div>
    </>
  );
}

function Evidence({ statement, onLine }: { statement: Statement; onLine: ShowLine }): JSX.Element {
  const { written, lines, meaning, audience, committed, signal } = statement;
  return (
    <div class="evidence small">
      <p>
        <SiteText>{written}</SiteText> {lines[0] && <LineLink line={lines[0]} onLine={onLine} />}
      </p>
      <p>
        {audience && signal !== 'page-rule' && `For ${audience}: `}
        {meaning} <span class="muted">{committed}</span>
      </p>
    </div>
  );
}

function CrawlerTable({ use, onLine }: { use: AiUseReport; onLine: ShowLine }): JSX.Element {
  const row = (crawler: AiCrawlerReport): JSX.Element => {
    const { token, operator, outcome, rule, site, via } = crawler;
    return (
      <tr key={token}>
        <th scope="row" title={operator}>
          {token}
          {mayIgnoreRobots(crawler) && (
            <abbr title={`${operator} says that it may ignore robots.txt`}> †</abbr>
          )}
        </th>
        <td>
          <span class="row">
            <OutcomeMark outcome={outcome} />
            {rule ? (
              <button
                type="button"
                class="link"
                title={`Line ${rule.line}`}
                onClick={() => onLine(rule.line, token)}
              >
                {OUTCOME_LABELS[outcome]}
              </button>
            ) : (
              OUTCOME_LABELS[outcome]
            )}
          </span>
        </td>
        <td>{ACCESS_LABELS[site]}</td>
        <td class="muted">{via ? GROUPS[via] : 'None'}</td>
      </tr>
    );
  };
  const mayIgnore = [...use.crawlers, ...use.searchCrawlers].some(mayIgnoreRobots);
  return (
    <>
      <table class="ai-table small">
        <thead>
          <tr>
            {['Crawler', 'This page', 'Site', 'Group'].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{use.crawlers.map(row)}</tbody>
        {Object.entries({
          'Others also used for this': use.searchCrawlers,
          'Named here, known from community lists': use.communityCrawlers,
        }).map(
          ([title, crawlers]) =>
            crawlers.length > 0 && (
              <tbody key={title}>
                <tr>
                  <th colSpan={4} scope="rowgroup">
                    {title} (not counted)
                  </th>
                </tr>
                {crawlers.map(row)}
              </tbody>
            ),
        )}
      </table>
      {mayIgnore && <p class="small muted">† Its operator says that it may ignore robots.txt.</p>}
    </>
  );
}
