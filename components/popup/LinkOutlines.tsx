import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PopupClient } from '../../lib/client/pages.ts';
import type { ReportInput } from '../../lib/report/input.ts';
import { LINK_KINDS, labelLink } from '../../lib/report/link-labels.ts';
import { count, formatNumber } from '../../lib/text/phrases.ts';
import { Button } from '../ui/Button.tsx';
import { useAction } from '../ui/use-action.tsx';

interface Props {
  client: PopupClient;
  tabId: number;
  input: ReportInput;
}

function tally(labels: string[]): string {
  if (labels.length === 0) return 'No link needs an outline.';
  const kinds = LINK_KINDS.flatMap((kind) => {
    const amount = labels.filter((label) => label.includes(kind)).length;
    return amount > 0 ? [`${formatNumber(amount)} ${kind}`] : [];
  });
  return `${count(labels.length, 'link')} outlined: ${kinds.join(', ')}.`;
}

export function LinkOutlines({ client, tabId, input }: Props): JSX.Element {
  const [labels, setLabels] = useState<string[] | null>(null);
  const action = useAction();
  // Outlines outlast the popup that drew them.
  useEffect(
    () =>
      void action.run(async () => {
        const drawn = await client.outlinedLabels(tabId);
        if (drawn.length > 0) setLabels(drawn);
      }),
    [action.run, client, tabId],
  );

  const isDrawn = labels !== null && labels.length > 0;
  async function toggle(): Promise<void> {
    const wanted = isDrawn ? [] : (await client.links(tabId)).map((link) => labelLink(input, link));
    await client.outline(tabId, wanted);
    setLabels(isDrawn ? null : wanted.filter((label) => label !== null));
  }
  return (
    <div class="section stack small">
      <div class="row">
        <p class="grow muted" aria-live="polite">
          {labels
            ? tally(labels)
            : `Links that are nofollow, ugc or sponsored, or that this file disallows for ${input.crawlers[0]?.token}.`}
        </p>
        <Button look="compact" onClick={() => action.run(toggle)}>
          {isDrawn ? 'Remove outlines' : 'Outline links'}
        </Button>
      </div>
      {action.notice}
    </div>
  );
}
