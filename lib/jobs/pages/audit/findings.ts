import { type Finding, runChecks } from '../../../answers/findings/finding.ts';
import { DEFAULT_THRESHOLDS } from '../../../answers/findings/subjects.ts';
import { hostCanonicalisation } from './checks/host_canonicalisation.ts';
import { httpsNotEnforced } from './checks/https_not_enforced.ts';
import { noHttps } from './checks/no_https.ts';
import { redirectChainLong } from './checks/redirect_chain_long.ts';
import { sitemapUrlsDisallowed } from './checks/sitemap_urls_disallowed.ts';
import type { AuditThresholds, Survey } from './survey.ts';

export const STRICTNESS = {
  lenient: { maxCrawlDelaySeconds: 30, longRedirectChain: 5 },
  balanced: { ...DEFAULT_THRESHOLDS, longRedirectChain: 3 },
  strict: { maxCrawlDelaySeconds: 5, longRedirectChain: 2 },
} satisfies Record<string, AuditThresholds>;

const CHECKS = [noHttps, httpsNotEnforced, redirectChainLong, hostCanonicalisation, sitemapUrlsDisallowed];

export const findInSurvey = (survey: Survey, thresholds: AuditThresholds): Finding[] =>
  runChecks(CHECKS, { ...survey, thresholds });
