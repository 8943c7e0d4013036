import { describeFirewall } from '../../../net/fetch/firewalls.ts';
import type { CauseCheck } from '../types.ts';

export const requestChallenged: CauseCheck = {
  id: 'request_challenged',
  step: 'status',
  find({ wall, crawler, evidence }) {
    if (!wall) return null;
    const unknown = `Sites usually let ${crawler.token} through, but what it gets cannot be seen from here.`;
    const fix = 'Look in the access log, or in Search Console’s URL Inspection, for what the crawler gets.';
    return 'firewall' in wall
      ? {
          effect: 'unconfirmed',
          title: `${describeFirewall(wall.firewall)} ${evidence?.served ? 'our request' : 'this visit'}`,
          text: `The firewall answered in the page’s place. ${unknown}`,
          evidence: [],
          fix,
        }
      : {
          effect: 'unconfirmed',
          title: 'A cookie-consent page answered our request',
          text: `A client without cookies is asked for consent first. ${unknown}`,
          evidence: [wall.consentAt],
          fix,
        };
  },
};
