import type { JSX } from 'preact';
import { clip } from '../../lib/base/text/phrases.ts';
import { visible } from '../../lib/base/text/visible.ts';
import { hasWebScheme, parseWebUrl } from '../../lib/base/url/parse.ts';
import type { Outcome, Verdict } from '../../lib/engine/robots/types.ts';
import type { Redirect } from '../../lib/net/fetch/resource.ts';
import { OUTCOME_LABELS, reasonText } from '../../lib/net/snapshot/verdict-wording.ts';
import { Icon, type IconName } from '../ui/Icon.tsx';
import type { Tone } from '../ui/Notice.tsx';
import './report.css';

/** `token` is the crawler whose group is to be marked. */
export type ShowLine = (line: number, token?: string) => void;

export const OUTCOME_LOOKS: Record<Outcome, { tone: Tone; icon: IconName }> = {
  allowed: { tone: 'good', icon: 'check' },
  disallowed: { tone: 'bad', icon: 'cross' },
  unconfirmed: { tone: 'plain', icon: 'question' },
};

export const Mark = ({ tone, icon, large }: { tone: Tone; icon: IconName; large?: boolean }): JSX.Element => (
  <span class={large ? 'mark large' : 'mark'} data-tone={tone}>
    <Icon name={icon} />
  </span>
);

/** `isChoice` is for an AI crawler, whose verdict is neither good nor bad. */
export const OutcomeMark = ({ outcome, isChoice }: { outcome: Outcome; isChoice?: boolean }): JSX.Element => (
  <span class="outcome" role="img" aria-label={OUTCOME_LABELS[outcome]} title={OUTCOME_LABELS[outcome]}>
    <Mark {...OUTCOME_LOOKS[outcome]} {...(isChoice && { tone: 'plain' })} />
  </span>
);

/** A site's own text: never markup, and with every hidden character spelled out. */
export const SiteText = ({ children, most = 300 }: { children: string; most?: number }): JSX.Element => (
  <code dir="ltr">{visible(clip(children, most))}</code>
);

/** A link only if it is an http(s) URL. */
export function SiteLink({
  children,
  url = children,
}: {
  children: string;
  url?: string | null;
}): JSX.Element {
  const href = url && hasWebScheme(url) && parseWebUrl(url)?.href;
  if (!href) return <SiteText>{children}</SiteText>;
  return (
    <a href={href} target="_blank" rel="noreferrer" dir="ltr">
      {visible(clip(children, 300))}
    </a>
  );
}

export const LineLink = ({ line, onLine }: { line: number; onLine?: ShowLine }): JSX.Element =>
  onLine ? (
    <button type="button" class="link" onClick={() => onLine(line)}>
      line {line}
    </button>
  ) : (
    <span>line {line}</span>
  );

export const VerdictReason = ({
  verdict,
  most,
}: {
  verdict: Pick<Verdict, 'reason' | 'rule'>;
  most?: number;
}): JSX.Element =>
  verdict.rule ? <SiteText most={most}>{reasonText(verdict)}</SiteText> : <span>{reasonText(verdict)}</span>;

export const Redirects = ({ redirects }: { redirects: Redirect[] }): JSX.Element => (
  <ol>
    {redirects.map(({ url, status, location }, index) => (
      <li key={index}>
        {index === 0 && (
          <p>
            <SiteText>{url}</SiteText>
          </p>
        )}
        <span class="muted">{status} → </span>
        <SiteText>{location}</SiteText>
      </li>
    ))}
  </ol>
);
