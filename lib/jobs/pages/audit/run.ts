import { PAGE_BYTES } from '../../../answers/diagnosis/causes/page_too_large.ts';
import { isIpAddress } from '../../../base/url/ip-address.ts';
import { parseUrl } from '../../../base/url/parse.ts';
import type { Address } from '../../../base/url/typed.ts';
import type { FetchError } from '../../../net/fetch/failure.ts';
import { describeFailure, describeProblem } from '../../../net/fetch/failure-wording.ts';
import type { Fetched } from '../../../net/fetch/resource.ts';
import type { AuditEnvironment, AuditFetcher } from './fetcher.ts';
import { createAuditFetcher } from './fetcher.ts';
import { checkUrl } from './gate.ts';
import type { AuditConfig, AuditRecord, GateResult } from './record.ts';
import { buildRecord } from './record.ts';
import { surveySite } from './survey.ts';

/** Fetches the target, if the gate lets it through. */
async function fetchTarget(
  target: Address,
  fetcher: AuditFetcher,
  allowPrivate: boolean,
): Promise<{ gate: GateResult; page?: Fetched }> {
  if (!isIpAddress(target.url.hostname)) target.url.hostname = target.url.hostname.replace(/\.$/, '');
  try {
    checkUrl(target.url, target.asWritten, allowPrivate);
  } catch (error) {
    return {
      gate: {
        url: target.url,
        status: null,
        redirects: [],
        addresses: [],
        refusal: { kind: 'refused', reason: describeFailure((error as FetchError).failure) },
      },
    };
  }
  const { href } = target.url;
  let page = await fetcher.enter({ url: href, maxBytes: PAGE_BYTES, keepsErrorPage: true });
  const hasNoHttps = page.failure && page.failure.kind !== 'refused' && page.redirects.length === 0;
  if (hasNoHttps && target.schemeIsGuessed && href.startsWith('https:')) {
    page = await fetcher.enter({
      url: href.replace('https:', 'http:'),
      maxBytes: PAGE_BYTES,
      keepsErrorPage: true,
    });
  }

  const { status, failure, redirects } = page;
  const url = parseUrl(redirects.at(-1)?.location ?? '') ?? new URL(page.url);
  const reason = status === null || status >= 500 ? describeProblem(page) : null;
  const refusal: GateResult['refusal'] =
    reason === null ? null : { kind: failure?.kind === 'refused' ? 'refused' : 'unreachable', reason };
  return {
    gate: { url, status, redirects, addresses: fetcher.addressesOf(url.hostname), refusal },
    page: refusal ? undefined : page,
  };
}

export async function runAudit(
  target: Address,
  config: AuditConfig,
  environment: AuditEnvironment,
): Promise<AuditRecord> {
  const fetcher = createAuditFetcher(environment, config);
  const { gate, page } = await fetchTarget(target, fetcher, config.allowPrivate);
  const survey = page ? await surveySite(page, fetcher) : null;
  return buildRecord(gate, survey, config, environment.network.clock.now());
}
