import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PopupClient, Tab } from '../../lib/client/pages.ts';
import type { ReportInput } from '../../lib/report/input.ts';
import { describeOutlines, labelLink } from '../../lib/report/link-labels.ts';
import { Button } from '../ui/Button.tsx';
import type { Action } from '../ui/use-action.tsx';
import { useAction } from '../ui/use-action.tsx';

export interface Outlines {
  /** Null while none are wanted. */
  labels: string[] | null;
  action: Action;
  toggle(): void;
}

/** Keeps the page's outlines in step with the file. They outlast the popup that drew them. */
export function useOutlines(
  client: PopupClient,
  tab: Tab,
  { snapshot, crawlers, reading }: ReportInput,
): Outlines {
  const [labels, setLabels] = useState<string[] | null>(null);
  const [isWanted, setWanted] = useState(false);
  const action = useAction();
  const [primary] = crawlers;
  useEffect(() => {
    setLabels(null);
    client.outlinedLabels(tab.id).then(
      (drawn) => setWanted(drawn.length > 0),
      () => setWanted(false),
    );
  }, [client, tab.id, tab.url]);

  useEffect(() => {
    if (!isWanted || !primary) return;
    action.run(async () => {
      const wanted = (await client.links(tab.id)).map((link) => labelLink(snapshot, primary, reading, link));
      await client.outline(tab.id, wanted);
      setLabels(wanted.filter((label) => label !== null));
    });
  }, [action.run, client, tab.id, isWanted, snapshot, primary, reading]);

  function toggle(): void {
    setWanted(!isWanted);
    setLabels(null);
    if (isWanted) action.run(() => client.outline(tab.id, []));
  }
  return { labels, action, toggle };
}

export const LinkOutlines = ({
  outlines: { labels, action, toggle },
  input,
}: {
  outlines: Outlines;
  input: ReportInput;
}): JSX.Element => (
  <div class="section stack small">
    <div class="row">
      <p class="grow muted" aria-live="polite">
        {labels
          ? describeOutlines(labels, input)
          : `Links that are nofollow, ugc or sponsored, or that this file disallows for ${input.crawlers[0]?.token}.`}
      </p>
      <Button look="compact" onClick={toggle}>
        {labels ? 'Remove outlines' : 'Outline links'}
      </Button>
    </div>
    {action.notice}
  </div>
);
