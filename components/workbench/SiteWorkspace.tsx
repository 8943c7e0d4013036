import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { UrlSet } from '../../lib/bulk/url-set.ts';
import type { Tab } from '../../lib/client/pages.ts';
import type { WorkbenchClient } from '../../lib/client/workbench.ts';
import type { OpenedSite } from '../../lib/drafts/open.ts';
import { pausesOf } from '../../lib/settings/paused-sites.ts';
import { chosenCrawlers, type Settings } from '../../lib/settings/settings.ts';
import { NO_SITE } from '../../lib/snapshot/snapshot.ts';
import { formatNumber, listOf } from '../../lib/text/phrases.ts';
import { Notice, Pill } from '../ui/Notice.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { DraftView } from './draft/DraftView.tsx';
import { WatchView } from './history/WatchView.tsx';
import { InspectView } from './inspect/InspectView.tsx';
import { UrlsView } from './urls/UrlsView.tsx';
import { useDraft } from './use-draft.ts';
import type { Workspace } from './workspace.ts';

const VIEWS = ['draft', 'urls', 'inspect', 'watch'] as const;

type ViewName = (typeof VIEWS)[number];

interface Props {
  client: WorkbenchClient;
  settings: Settings;
  opened: OpenedSite;
  tab: Tab | null;
  urlSet: UrlSet;
  setUrlSet: (set: UrlSet) => void;
}

/** Holds what the four views share: the draft and the crawlers. */
export function SiteWorkspace({ client, settings, opened, tab, urlSet, setUrlSet }: Props): JSX.Element {
  const { origin } = opened;
  const [view, setView] = useState<ViewName>(
    VIEWS.find((each) => `#${each}` === location.hash.replace('#ask', '#inspect')) ?? 'draft',
  );
  const draft = useDraft(client.drafts, opened);
  const crawlers = useMemo(() => chosenCrawlers(settings), [settings]);
  const ownUrls = useMemo(
    () => urlSet.urls.filter((url) => origin === NO_SITE || url.startsWith(`${origin}/`)),
    [urlSet, origin],
  );
  const workspace: Workspace = {
    client,
    opened,
    draft,
    crawlers,
    reading: settings.reading,
    ownUrls,
    settings,
  };

  const show = (next: ViewName): void => {
    setView(next);
    history.replaceState(null, '', `#${next}`);
  };
  const addUrls = (): void => {
    show('urls');
    requestAnimationFrame(() => document.querySelector<HTMLElement>('[name=urls]')?.focus());
  };
  const tabs = {
    draft: <>Draft {draft.isEdited && <Pill tone="accent">edited</Pill>}</>,
    urls: <>URLs {urlSet.urls.length > 0 && <Pill>{formatNumber(urlSet.urls.length)}</Pill>}</>,
    inspect: 'Inspect',
    watch: 'History',
  };
  const paused = useMemo(
    () => [
      ...new Set([origin, ...urlSet.origins.keys()].flatMap((each) => pausesOf(settings, new URL(each)))),
    ],
    [origin, urlSet, settings],
  );
  return (
    <>
      {paused.length > 0 && (
        <div class="banner">
          <Notice tone="accent">
            You have paused {listOf(paused)}. The workbench still fetches what you open or list here, but
            watching does not recheck a paused site.
          </Notice>
        </div>
      )}
      <Tabs label="Views" tabs={tabs} selected={view} onSelect={show} keepsPanel>
        {/* Most stay in place when hidden, and so keep their undo history, filters and results. */}
        <DraftView workspace={workspace} isShown={view === 'draft'} onAddUrls={addUrls} />
        <UrlsView
          workspace={workspace}
          isShown={view === 'urls'}
          tab={tab}
          urlSet={urlSet}
          setUrlSet={setUrlSet}
        />
        {view === 'watch' && <WatchView workspace={workspace} />}
        <InspectView workspace={workspace} urlSet={urlSet} isShown={view === 'inspect'} />
      </Tabs>
    </>
  );
}
