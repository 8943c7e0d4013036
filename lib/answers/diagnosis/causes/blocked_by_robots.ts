import { judge } from '../../../net/snapshot/verdict.ts';
import { reasonText, reasonWithLine } from '../../../net/snapshot/verdict-wording.ts';
import { replyTo } from '../crawler-page.ts';
import type { CauseCheck } from '../types.ts';

export const blockedByRobots: CauseCheck = {
  id: 'blocked_by_robots',
  step: 'robots',
  find({ url, verdict, crawler, reading, evidence }) {
    const ownCopy = replyTo(evidence, crawler)?.snapshot;
    const byOwnCopy = ownCopy && judge(ownCopy, url, crawler, reading);
    const blocking =
      verdict.outcome === 'disallowed' ? verdict : byOwnCopy?.rule?.kind === 'disallow' ? byOwnCopy : null;
    if (!blocking) return null;
    if (!blocking.rule)
      return {
        effect: 'unconfirmed',
        title: 'robots.txt cannot be read',
        text: `${reasonText(blocking)}. If that happens to ${crawler.token} too, it stops fetching the whole site.`,
        evidence: [],
        fix: 'Make /robots.txt answer 200, or 404 if there is no file.',
      };
    return {
      effect: 'excluded',
      title:
        blocking === verdict
          ? 'robots.txt disallows it'
          : `The robots.txt that ${crawler.token} is sent disallows it`,
      text: `${crawler.token} may not fetch the page, so it sees neither its content nor any noindex. A search engine may still list the bare URL.`,
      evidence: [reasonWithLine(blocking)],
      fix: 'Remove the rule, or add a longer Allow rule for this page.',
    };
  },
};
