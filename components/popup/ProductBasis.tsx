import type { JSX } from 'preact';
import type { ProductEvidence } from '../../lib/answers/report/ai-products.ts';
import { describeResult } from '../../lib/answers/report/product-wording.ts';
import { ruleText } from '../../lib/net/snapshot/verdict-wording.ts';
import { LineLink, type ShowLine, SiteText } from '../report/parts.tsx';

const UNSEEN = {
  robots: 'robots.txt could not be read.',
  page: 'The page’s tags or headers were not seen, and could refuse it.',
};

/** The crawlers, lines and tags that decide one of a product's answers. */
export function ProductBasis({
  evidence,
  onLine,
}: {
  evidence: ProductEvidence;
  onLine: ShowLine;
}): JSX.Element {
  const { crawlers, tags, unseen, mayIgnoreRobots, firewall, note } = evidence;
  const remarks = [
    unseen && UNSEEN[unseen],
    mayIgnoreRobots && 'Its operator does not promise to obey robots.txt here.',
    note ?? (crawlers.length === 0 && 'Its operator documents no way to allow or refuse this.'),
  ].filter(Boolean);
  return (
    <div class="evidence small">
      {tags.map(({ written, meaning }) => (
        <p key={written + meaning}>
          <SiteText>{written}</SiteText> {meaning}
        </p>
      ))}
      {crawlers.map(({ token, outcome, rule }) => (
        <p key={token}>
          <strong>{token}</strong> is {outcome}
          {rule ? (
            <>
              {' '}
              by <SiteText>{ruleText(rule)}</SiteText>,{' '}
              <LineLink line={rule.line} onLine={(line) => onLine(line, token)} />
            </>
          ) : (
            outcome === 'allowed' && ': no rule stops it'
          )}
          .
        </p>
      ))}
      {firewall.map((result) => (
        <p key={result.token}>
          Our imitation of {result.token} was {describeResult(result)}.
        </p>
      ))}
      {remarks.length > 0 && <p class="muted">{remarks.join(' ')}</p>}
    </div>
  );
}
