import type { Outcome, Reason, Rule, Verdict } from '../../engine/robots/types.ts';

export const OUTCOME_LABELS: Record<Outcome, string> = {
  allowed: 'Allowed',
  disallowed: 'Blocked',
  unconfirmed: 'Unconfirmed',
};

const REASONS: Record<Exclude<Reason, 'rule'>, string> = {
  no_matching_rule: 'No rule matches',
  no_group: 'No group applies',
  robots_txt_itself: 'robots.txt itself is always allowed',
  no_directives: 'The file has no directives',
  invalid_encoding: 'Some rules are not valid UTF-8',
  file_ignored: 'This crawler ignores an oversized file, or a status other than 200',
  file_missing: 'There is no robots.txt',
  file_unavailable: 'robots.txt was refused',
  too_many_redirects: 'robots.txt redirects too often',
  rate_limited: 'robots.txt answered 429',
  server_error: 'robots.txt gave a server error',
  unreachable: 'robots.txt could not be reached',
  could_not_ask: 'Could not request robots.txt',
};

export const ruleText = ({ kind, pattern }: Rule): string =>
  `${kind === 'allow' ? 'Allow' : 'Disallow'}: ${pattern}`;

/** The winning rule, or why there is none. */
export const reasonText = ({ reason, rule }: Pick<Verdict, 'reason' | 'rule'>): string =>
  rule ? ruleText(rule) : REASONS[reason as keyof typeof REASONS];

export const reasonWithLine = (verdict: Pick<Verdict, 'reason' | 'rule'>): string =>
  verdict.rule ? `${reasonText(verdict)} (line ${verdict.rule.line})` : reasonText(verdict);

/** As in "Blocked for Googlebot by Disallow: /cart". */
export const describeVerdict = (
  verdict: Pick<Verdict, 'outcome' | 'reason' | 'rule'>,
  token: string,
): string =>
  `${OUTCOME_LABELS[verdict.outcome]} for ${token}${verdict.rule ? ' by' : ':'} ${reasonText(verdict).replace(/^(?:No|The|This|There|Some|Could) /, (word) => word.toLowerCase())}`;
