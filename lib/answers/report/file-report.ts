import type { Robots } from '../../engine/robots/parse.ts';
import { hasOnlyComments, SIZE_LIMIT } from '../../engine/robots/source.ts';
import { sitemapsOf } from '../../engine/robots/structure.ts';
import { describeProblem } from '../../net/fetch/failure-wording.ts';
import { MOST_REDIRECTS, type Redirect } from '../../net/fetch/resource.ts';
import { headerValue } from '../../net/fetch/transport.ts';
import { retryAfter } from '../../net/snapshot/freshness.ts';
import { askedPath, robotsOf, type Snapshot, stateOf } from '../../net/snapshot/snapshot.ts';
import type { SnapshotState } from '../../net/snapshot/state.ts';
import { type LineRange, managedBlock } from '../signals/cloudflare.ts';

export interface FileNotice {
  title: string;
  text: string;
}

/** Details of the robots.txt request. */
export interface FileReport {
  /** Where the file came from, after redirects. */
  url: string;
  state: SnapshotState;
  status: number | null;
  redirects: Redirect[];
  contentType: string | null;
  /** How many were read; at most 512,000. */
  bytes: number;
  truncated: boolean;
  fetchedAt: string;
  /** From the site's Retry-After. */
  retryAfter: string | null;
  /** A plain explanation of anything but an ordinary file. */
  notice: FileNotice | null;
  sitemaps: string[];
  managedByCloudflare: LineRange | null;
  /** It was fetched with the user's login, which crawlers do not have. */
  usedLogin: boolean;
}

export function reportOnFile(snapshot: Snapshot): FileReport {
  const { url, status, redirects, headers, body, fetchedAt } = snapshot;
  const robots = robotsOf(snapshot);
  const retry = retryAfter(snapshot);
  return {
    url,
    state: stateOf(snapshot),
    status,
    redirects,
    contentType: headerValue(headers, 'content-type') ?? null,
    bytes: Math.min(body.length, SIZE_LIMIT),
    truncated: robots?.source.truncated ?? false,
    fetchedAt: new Date(fetchedAt).toISOString(),
    retryAfter: retry === null ? null : new Date(retry).toISOString(),
    notice: noticeFor(snapshot),
    sitemaps: sitemapsOf(robots),
    managedByCloudflare: robots && managedBlock(robots),
    usedLogin: snapshot.usedLogin ?? false,
  };
}

const CRAWLING_STOPS = 'Until that is fixed, most crawlers stop crawling the whole site.';

export function noticeFor(snapshot: Snapshot): FileNotice | null {
  const { status } = snapshot;
  switch (stateOf(snapshot)) {
    case 'ok':
      return noticeOnBody(robotsOf(snapshot) as Robots);
    case 'missing': {
      const path = askedPath(snapshot);
      return {
        title: path === '/robots.txt' ? 'This site has no robots.txt' : `There is no file at ${path}`,
        text: `The server answered ${status}. Without a file, crawlers may fetch everything.`,
      };
    }
    case 'denied':
      return {
        title: `robots.txt was refused (${status})`,
        text: 'Crawlers that get this status assume that there are no rules. A firewall may treat real crawlers differently.',
      };
    case 'client_error':
      return {
        title: `robots.txt answered ${status}`,
        text: 'Crawlers treat that as a missing file, so they may fetch everything.',
      };
    case 'rate_limited':
      return {
        title: 'The site is limiting requests (429)',
        text: 'Google treats that as a server error and stops crawling. The standard treats it as a missing file.',
      };
    case 'server_error':
      return { title: `robots.txt gave a server error (${status})`, text: CRAWLING_STOPS };
    case 'timeout':
      return {
        title: 'robots.txt timed out',
        text: `The server was contacted, but ${describeProblem(snapshot)}. ${CRAWLING_STOPS}`,
      };
    case 'network':
      return {
        title: 'robots.txt could not be reached',
        text: `The request failed because ${describeProblem(snapshot)}. ${CRAWLING_STOPS}`,
      };
    case 'too_many_redirects':
      return {
        title: 'robots.txt redirects too often',
        text: `Crawlers give up after ${MOST_REDIRECTS} redirects, and treat the file as missing.`,
      };
    case 'refused':
      return {
        title: snapshot.redirects.length > 0 ? 'The redirect was blocked' : 'Could not read robots.txt',
        text: `The request was stopped because ${describeProblem(snapshot)}. Crawlers may get a different result.`,
      };
    case 'offline':
      return {
        title: 'You are offline',
        text: 'Could not request robots.txt. That says nothing about the site.',
      };
    case 'no_permission':
      return {
        title: 'No permission for this site',
        text: `robots.txt was not read: ${describeProblem(snapshot)}.`,
      };
  }
}

const GZIP_START = '\x1f\udc8b';

function noticeOnBody(robots: Robots): FileNotice | null {
  if (robots.source.utf16Text !== null) {
    return {
      title: 'robots.txt is saved as UTF-16',
      text: 'Crawlers read UTF-8, so they find none of its rules.',
    };
  }
  if (robots.isRtf)
    return {
      title: 'robots.txt is saved as rich text (RTF)',
      text: 'Crawlers read plain text, so its rules do not work.',
    };
  if (robots.isHtml) {
    const text =
      robots.unreadable === 'no_directives'
        ? 'Crawlers find no rule in it.'
        : 'Crawlers obey only the lines that look like rules.';
    return { title: 'The site sent a web page in place of robots.txt', text };
  }
  if (robots.source.text.startsWith(GZIP_START))
    return {
      title: 'robots.txt is compressed with gzip',
      text: 'Crawlers read plain text, so they find no rule in it.',
    };
  if (robots.unreadable === 'no_directives' && !hasOnlyComments(robots.source))
    return {
      title: 'robots.txt has no line that crawlers understand',
      text: 'They find no rule in it. It may be the wrong file.',
    };
  if (robots.source.truncated) {
    return {
      title: 'robots.txt is over 500 KiB',
      text: 'Crawlers ignore the rest, and so does this verdict.',
    };
  }
  return null;
}
