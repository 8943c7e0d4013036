import type { Key } from '../../../engine/robots/directives.ts';
import { type Check, linesOf } from '../finding.ts';
import type { FileSubject } from '../subjects.ts';

const NEED_A_GROUP = new Set<Key>(['allow', 'disallow', 'crawl-delay', 'content-signal', 'content-usage']);

export const ruleOutsideGroup: Check<FileSubject> = {
  id: 'rule_outside_group',
  severity: 'medium',
  run({ groups }) {
    const firstGroup = groups.agents[0]?.line ?? Number.POSITIVE_INFINITY;
    const found = groups.directives.filter(
      ({ key, value, line }) => line < firstGroup && value && NEED_A_GROUP.has(key),
    );
    if (found.length === 0) return null;
    return {
      severity: found.some(({ key }) => key === 'disallow') ? 'medium' : 'low',
      title: 'A rule comes before any User-agent line',
      effect: 'It belongs to no group, so no crawler obeys it.',
      fix: 'Move it below the User-agent line of the crawlers that it is for.',
      lines: linesOf(found),
    };
  },
};
