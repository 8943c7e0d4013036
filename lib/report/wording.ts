import type { SiteAccess } from '../analysis/access.ts';
import type { AppliedGroup, ReadingName } from '../robots/types.ts';
import { quote } from '../text/phrases.ts';

export const ACCESS_LABELS: Record<SiteAccess, string> = {
  open: 'Open',
  partly_closed: 'Partly closed',
  closed: 'Closed',
  unconfirmed: 'Unconfirmed',
};

export const READING_LABELS: Record<ReadingName, string> = {
  rfc9309: 'RFC 9309',
  google: 'Google',
  cautious: 'Cautious',
  lenient: 'Lenient',
};

export function explainGroup({ via, agent }: AppliedGroup, token: string): string {
  switch (via) {
    case 'name':
      return `The file names ${token}, so only that group applies.`;
    case 'fallback':
      return `The file does not name ${token}, which then follows the group for ${quote(agent)}.`;
    case 'prefix':
      return `The file does not name ${token}, but ${quote(agent)} is the start of its name.`;
    case 'star':
      return `The file does not name ${token}, so the * group applies.`;
  }
}
