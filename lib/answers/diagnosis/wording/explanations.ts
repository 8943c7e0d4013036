import { count } from '../../../base/text/phrases.ts';
import { withoutFragment } from '../../../base/url/parse.ts';
import { isKnownToRender } from '../../../engine/crawlers/scripts.ts';
import type { KnownCrawler } from '../../../engine/crawlers/types.ts';
import { describeProblem } from '../../../net/fetch/failure-wording.ts';
import { reasonText, reasonWithLine } from '../../../net/snapshot/verdict-wording.ts';
import type { Facts } from '../facts.ts';
import type { Cause } from '../types.ts';
import {
  describeCanonical,
  describeHop,
  describeHreflang,
  describeTargets,
  excerptOf,
  linesFor,
} from './evidence.ts';

/** Without a `fix`, there is nothing to do. */
type Words = Pick<Cause, 'text'> & Partial<Pick<Cause, 'evidence' | 'fix'>>;

export const IMPOSTOR_HINT =
  'This is only a hint: sites may verify real crawlers by their IP address, and turn away just impostors like this check.';
const PERMANENT = 'The redirect is permanent, so its target is listed in its place.';
const TEMPORARY =
  'The redirect is temporary, which is only a hint: either URL may be listed, with the target’s content.';
const LINK_TO_TARGET = 'Link to the target, or remove the redirect if this URL should be listed.';
const ASK_THE_LOG =
  'Look in the access log, or in Search Console’s URL Inspection, for what the crawler gets.';
const EXEMPT = 'Exempt verified crawlers from the challenge or redirect.';
const AS_PLANNED = {
  text: 'The planned page does not take over its place.',
  fix: 'Redirect it to the planned URL with a 301.',
};

const blockedHop = ({ targets }: Facts['redirects_to_disallowed'], { token }: KnownCrawler): Words => ({
  text: `${token} stops at that hop, so links through it lead nowhere.`,
  evidence: describeTargets(targets),
  fix: 'Allow each hop, or redirect straight to the final URL.',
});

const login = (text: string, evidence?: string[]): Words => ({
  text,
  evidence,
  fix: 'If the page should be found, serve it without a login.',
});

const deadEnd = ({ hops }: Facts['redirect_loop']): Words => ({
  text: 'A crawler never reaches a page. Search Console calls this a redirect error.',
  evidence: [...new Set(hops.map(describeHop))],
  fix: 'Redirect straight to the final URL, with a Location header.',
});

const passingError = (why: string) => (): Words => ({
  text: `${why}, and this does not show what a crawler gets.`,
  fix: 'Check again later, and look in the access log for what crawlers get.',
});

const softError = (what: string, line?: string): Words => ({
  text: `${what} Google calls that a soft 404, and leaves the page out.`,
  evidence: line ? [line] : [],
  fix: 'Answer 404 or 410 if there is no such page. Otherwise answer 200 with its content.',
});

const unknownFor = (token: string): string =>
  `Sites usually let ${token} through, but what it gets cannot be seen from here.`;

export const EXPLANATIONS: { [Code in keyof Facts]: (facts: Facts[Code], crawler: KnownCrawler) => Words } = {
  robots_unread: ({ verdict }, { token }) => ({
    text: `${reasonText(verdict)}. If that happens to ${token} too, it stops fetching the whole site.`,
    fix: 'Make /robots.txt answer 200, or 404 if there is no file.',
  }),
  disallowed: ({ verdict }, { token }) => ({
    text: `${token} may not fetch the page, so it sees neither its content nor any noindex. A search engine may still list the bare URL.`,
    evidence: [reasonWithLine(verdict)],
    fix: 'Remove the rule, or add a longer Allow rule for this page.',
  }),
  redirects_to_disallowed: blockedHop,
  arrived_through_disallowed: blockedHop,

  refuses_strangers: ({ httpStatus }) => login(`Without cookies, the page answers ${httpStatus}.`),
  redirects_to_login: ({ hops, login: url }) =>
    login(
      'Without cookies, the page redirects to a sign-in page.',
      hops.length > 0 ? hops.map(describeHop) : [url],
    ),
  needs_password: () => login('Your browser sent a password for it.'),
  sign_in_page: ({ notice }) =>
    login(
      `Without cookies, the page is a sign-in ${notice ? 'notice' : 'form'}, and gives a crawler nothing else.`,
      notice ? [notice] : [],
    ),

  redirect_loop: deadEnd,
  redirect_chain: deadEnd,
  redirect_without_target: deadEnd,
  error_status: ({ httpStatus }) => ({
    text:
      httpStatus >= 500
        ? 'Crawlers ignore the content of such an answer. They try again, and drop the URL if it lasts.'
        : 'Crawlers ignore the content of such an answer, and drop the URL, whatever a visitor sees.',
    fix: 'Answer 200 if the page should exist, or redirect to its successor.',
  }),
  server_busy: passingError('The server cannot answer just now'),
  outage: passingError('Pages that had answered well failed at the same time'),
  error_for_us: passingError('Your tab got the page, so the error may pass'),

  redirect: ({ hops, isPermanent }) => ({
    text: isPermanent ? PERMANENT : TEMPORARY,
    evidence: hops.map(describeHop),
    fix: LINK_TO_TARGET,
  }),
  refresh: ({ from, refresh: { url, seconds } }) => ({
    text: seconds === 0 ? PERMANENT : TEMPORARY,
    evidence: [`${from} → refresh after ${seconds} s → ${url}`],
    fix: LINK_TO_TARGET,
  }),
  script_redirect: ({ from, to, isByLanguage }) => ({
    text: 'Google follows the script, and lists the target in its place. A crawler that runs none gets an empty page.',
    evidence: to ? [`${from} → script → ${to}`] : [],
    fix: isByLanguage
      ? 'Redirect on the server, or give the page a link to each language.'
      : 'Answer 301 with the target’s URL.',
  }),
  arrived_by_redirect: ({ hops }) => ({
    text: hops.some(({ by }) => by)
      ? 'A form or a script led you here. Crawlers come straight to this URL.'
      : 'The URL that you asked for is not indexed itself. This diagnosis is of the page that it leads to.',
    evidence: hops.map(describeHop),
    fix: 'Link to this URL directly.',
  }),
  fragment_route: ({ url }) => ({
    text: 'Search engines drop the fragment, so they list the URL before it, and never this view.',
    evidence: [withoutFragment(url)],
    fix: 'Give the route a path of its own, with the History API.',
  }),
  fragment_links: ({ links }) => ({
    text: 'Search engines drop the fragment, so those views are no pages of their own.',
    evidence: links,
    fix: 'Give each route a path of its own, with the History API.',
  }),

  noindex: ({ sources, place, isOwnCopy }, { token, purposes }) => ({
    text: [
      place === 'served'
        ? 'The served page has a noindex that is gone once its scripts have run. That does not help: Google may not render such a page.'
        : 'The page asks not to be listed.',
      place === 'tab' &&
        'The served HTML has no such tag, so a script adds it, or your tab is out of date. Reload it to tell.',
      place === 'rendered' && 'A script adds the tag, and it counts once the page is rendered.',
      isOwnCopy && `This copy is sent only under ${token}’s User-Agent.`,
      purposes[0] !== 'search' && `${token} is no search engine, so for it this may be only a hint.`,
    ]
      .filter(Boolean)
      .join(' '),
    evidence: linesFor(sources, String),
    fix: 'Remove the noindex, if the page should be listed.',
  }),

  firewall: (_, { token }) => ({
    text: `The firewall answered in the page’s place. ${unknownFor(token)}`,
    fix: ASK_THE_LOG,
  }),
  consent_wall: ({ at }, { token }) => ({
    text: `A client without cookies is asked for consent first. ${unknownFor(token)}`,
    evidence: [at],
    fix: ASK_THE_LOG,
  }),

  status_without_page: () => softError('That status gives a crawler nothing to index.'),
  blank: () => softError('It has no text and no image.'),
  no_content: () => softError('Its header and footer stand around nothing.'),
  not_found: ({ line }) => softError('It reads as an error, but has no error status.', line),
  no_results: ({ line }) => softError('It only says that it has nothing to show.', line),
  failure: ({ line }) => ({
    ...softError('It reads as a failure, but has no error status.', line),
    fix: 'Repair what fails. Until then answer 503, so that crawlers keep the page and come back.',
  }),
  copy_of_home: () => softError('The site sends its home page for any address, even a made-up one.'),
  copy_of_made_up: () => softError('A made-up address gets the same text.'),
  sent_home: ({ home }) => ({
    ...softError('The home page does not replace their content.', home),
    fix: 'Redirect each to the page that has replaced it, or answer 404 or 410.',
  }),

  crawler_refused: ({ ofFile, ofPage, isMadeUp }) => ({
    text: `The same request succeeds with another User-Agent. ${IMPOSTOR_HINT}${isMadeUp ? ' The User-Agent sent was made up from the crawler’s name.' : ''}`,
    evidence: [
      ofFile && `robots.txt: ${describeProblem(ofFile)}`,
      ofPage && `The page: ${describeProblem(ofPage)}`,
    ].filter((line) => line !== null),
    fix: 'Look for a bot rule in the CDN or firewall, and in the access log for what the real crawler gets.',
  }),
  crawler_challenged: ({ status, text }) => ({
    text: `It answers ${status}, with its own page in place of this one. ${IMPOSTOR_HINT}`,
    evidence: [excerptOf(text)],
    fix: EXEMPT,
  }),
  crawler_sent_elsewhere: ({ to }) => ({
    text: `Under its User-Agent the server leads to another URL. ${IMPOSTOR_HINT}`,
    evidence: [to],
    fix: EXEMPT,
  }),
  crawler_sent_less: ({ status, text }) => ({
    text: `Under its User-Agent the server answers ${status}, but without the page’s text. ${IMPOSTOR_HINT}`,
    evidence: [excerptOf(text)],
    fix: EXEMPT,
  }),

  canonical_loop: ({ urls }) => ({
    text: 'Each page gives its place to the next, so search engines choose a URL themselves.',
    evidence: [urls.join(' → ')],
    fix: 'Choose one of these URLs, and point every canonical at it.',
  }),
  canonical_target_bad: ({ targets }) => ({
    text: 'The page hands its place to a URL that cannot take it, so neither may be listed.',
    evidence: describeTargets(targets),
    fix: 'Point the canonical at an allowed URL that answers 200 and has no noindex.',
  }),
  canonical_conflict: ({ links, replaced }) => ({
    text: `${replaced.length > 0 ? 'The served HTML names another canonical than the rendered page. ' : ''}Search engines may then ignore them all, and choose a URL themselves.`,
    evidence: [
      ...links.map(({ url, source }) => `${url} (${source === 'header' ? 'Link header' : 'link element'})`),
      ...replaced.map((url) => `${url} (as served)`),
    ],
    fix: 'Send one canonical, and let no script change it.',
  }),
  canonical_elsewhere: ({ urls }) => ({
    text: 'The URL that it names is likely to be listed in its place. A canonical is a hint, which search engines may overrule.',
    evidence: urls,
    fix: 'Unless this page is a copy of that one, point the canonical at this page.',
  }),
  canonical_drops_tracking: ({ urls }) => ({
    text: 'The page is listed under its clean URL, as it should be.',
    evidence: urls,
  }),
  canonical_outside_head: ({ links }) => ({
    text: 'Google reads a canonical only in the head, which ends at the first text or element that does not belong there, such as a div, an img or a stray byte-order mark.',
    evidence: links.map(describeCanonical),
    fix: 'Move it to the top of the head.',
  }),
  canonical_voided: ({ links }) => ({
    text: 'Google ignores a canonical that has media, hreflang, lang or type.',
    evidence: links.map(describeCanonical),
    fix: 'Remove that attribute.',
  }),

  text_needs_blocked_resource: ({ targets }, { token }) => ({
    text: `The page has little of its text without these, and ${token} may not load them.`,
    evidence: describeTargets(targets),
    fix: 'Allow those that bring the content.',
  }),
  stylesheet_blocked: ({ targets }, { token }) => ({
    text: `${token} renders the page without it, and may misjudge its layout.`,
    evidence: describeTargets(targets),
    fix: 'Allow the stylesheet.',
  }),
  resources_blocked: ({ targets }, crawler) => ({
    evidence: describeTargets(targets),
    ...(isKnownToRender(crawler)
      ? {
          text: `${crawler.token} renders the page without them. Nothing shows that its text depends on them.`,
          fix: 'Allow any that bring content.',
        }
      : { text: `${crawler.token} is not known to render pages, so it may never ask for them.` }),
  }),
  text_needs_script: ({ text, isCompared }, { token }) => ({
    text: `${token} is not known to run scripts, and so gets only the served HTML. ${isCompared ? 'Most of the text on screen is not in it.' : 'It has a script and almost no text. No script was run, so this is only a hint.'}`,
    evidence: [excerptOf(text)],
    fix: 'Render the content on the server, or at build time.',
  }),
  not_rendered: (_, { token }) => ({
    text: `${token} runs the script, and this check did not. So its text, its links and any noindex that it adds were not seen.`,
    fix: 'Check it with rendering, or render the content on the server.',
  }),
  render_unfinished: ({ gap }, { token }) => ({
    text: `The page was rendered, and showed too little. ${token} may get more, so this is no verdict.`,
    fix: {
      post: 'If its POST requests change nothing on the site, check it with the command and --render-post.',
      request: 'Check again when its scripts and APIs answer. With --as, other sites are not asked.',
      limit: 'Look for an endless loop, or endless requests, in its script.',
    }[gap],
  }),
  too_large: ({ isContentRead }) => ({
    text: `Googlebot reads the first 2 MB of a page, uncompressed. ${isContentRead ? 'The main content ends before that, but links after it' : 'Text and links after that'} are lost.`,
    fix: 'Move inline scripts, styles and images into files, or split the page.',
  }),

  hreflang_invalid: ({ faults }) => ({
    text: 'Google ignores it, and may show readers the wrong language. The page itself is still indexed.',
    evidence: linesFor(faults, describeHreflang),
    fix: 'List each version once, this one too, with a code such as de or en-GB and a whole URL.',
  }),
  hreflang_target_bad: ({ targets }) => ({
    text: 'Search engines ignore a language version that they cannot index, and may show readers the wrong one. The page itself is still indexed.',
    evidence: describeTargets(targets),
    fix: 'Point each hreflang at an allowed URL that answers 200, has no noindex, and is its own canonical.',
  }),
  hreflang_no_return: ({ urls }) => ({
    text: 'Google ignores a pair of pages unless each names the other. The page itself is still indexed.',
    evidence: linesFor(urls, String),
    fix: 'Give each of these an hreflang that names this page, in the page or in a sitemap.',
  }),
  not_in_sitemap: ({ files }) => ({
    text: `${files === 0 ? 'robots.txt names no sitemap, and there is none in the usual places.' : `${count(files, 'sitemap')} of the site did not list it.`} That excludes nothing, but crawlers must find it by a link.`,
    fix: 'List it in a sitemap, if it should be found.',
  }),

  redirect_missing: ({ planned }) => ({
    ...AS_PLANNED,
    evidence: [`Planned: ${planned}`],
  }),
  redirect_wrong_target: ({ planned, hops }) => ({
    ...AS_PLANNED,
    evidence: [...hops, `Planned: ${planned}`],
  }),
  redirect_not_permanent: ({ hops }) => ({
    text: 'Search engines may keep the old URL.',
    evidence: hops,
    fix: 'Answer 301 or 308 at every hop.',
  }),
  followed_redirect: ({ hops, isPermanent }) => ({
    text: 'This diagnosis is of the page that it leads to.',
    evidence: hops,
    fix: isPermanent ? undefined : 'Answer 301 or 308, if it has moved.',
  }),
};
