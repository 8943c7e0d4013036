import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { sameBytes } from '../../lib/base/text/bytes.ts';
import { formatNumber, listOf, messageOf } from '../../lib/base/text/phrases.ts';
import { originOf } from '../../lib/base/url/parse.ts';
import type { Tab } from '../../lib/client/pages.ts';
import type { WorkbenchClient } from '../../lib/client/workbench.ts';
import type { OpenedSite } from '../../lib/jobs/drafts/open.ts';
import { governs, liveFile } from '../../lib/jobs/drafts/open.ts';
import type { UrlSet } from '../../lib/jobs/inputs/url-set.ts';
import { subsetOf } from '../../lib/jobs/inputs/url-set.ts';
import type { Policy } from '../../lib/jobs/policy/policy.ts';
import { wasFileRead } from '../../lib/net/snapshot/snapshot.ts';
import { pausesOf } from '../../lib/settings/paused-sites.ts';
import { chosenCrawlers, type Settings } from '../../lib/settings/settings.ts';
import { Notice, Pill } from '../ui/Notice.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { useAction } from '../ui/use-action.tsx';
import { DraftView } from './draft/DraftView.tsx';
import { HistoryView } from './history/HistoryView.tsx';
import { InspectView } from './inspect/InspectView.tsx';
import { LogsView } from './logs/LogsView.tsx';
import { UrlsView } from './urls/UrlsView.tsx';
import { useDraft } from './use-draft.ts';
import type { ViewName, Workspace } from './workspace.ts';
import { VIEWS } from './workspace.ts';

interface Props {
  client: WorkbenchClient;
  settings: Settings;
  policy: Policy | null;
  /** As it was when it was opened. */
  site: OpenedSite;
  urls: UrlSet;
  tab: Tab | null;
}

/** The site with its latest file, whoever has fetched that. An outage leaves the last one in place. */
function useLive(client: WorkbenchClient, site: OpenedSite): OpenedSite {
  const [opened, setOpened] = useState(site);
  useEffect(
    () =>
      client.onFetched(async (origin) => {
        const entry = origin === site.origin && (await client.cached({ origin, isPrivate: site.isPrivate }));
        if (!entry || !wasFileRead(entry.snapshot)) return;
        const file = await liveFile(entry.snapshot, client.network);
        setOpened((shown) =>
          shown.live.status === file.live.status && sameBytes(shown.base, file.base)
            ? shown
            : { ...shown, ...file },
        );
      }),
    [client, site],
  );
  return opened;
}

/** Holds what the views share: the live file, the draft, the URLs and the crawlers. */
export function SiteWorkspace({ client, settings, policy, site, urls, tab }: Props): JSX.Element {
  const { origin } = site;
  const opened = useLive(client, site);
  const [view, setView] = useState<ViewName>(
    VIEWS.find((each) => `#${each}` === location.hash.replace('#ask', '#inspect')) ?? 'draft',
  );
  const [handed, setHanded] = useState<Workspace['handed']>(null);
  const [urlSet, keepUrlSet] = useState(urls);
  const saving = useAction();
  const draft = useDraft(client.drafts, opened);
  const crawlers = useMemo(() => chosenCrawlers(settings), [settings]);
  const own = useMemo(() => {
    const governed = [...urlSet.origins.keys()].filter((each) => governs(opened, each));
    return governed.length === urlSet.origins.size
      ? urlSet
      : subsetOf(urlSet, (url) => governed.includes(originOf(url)));
  }, [urlSet, opened]);

  function setUrlSet(set: UrlSet): void {
    keepUrlSet(set);
    // Storing a long list takes the page a moment, which its table's worker can use.
    if (!site.isPrivate)
      saving.run(() =>
        new Promise((resolve) => setTimeout(resolve, 50))
          .then(() => client.sites.saveUrls(origin, set))
          .catch((error) =>
            Promise.reject(new Error(`The URL list could not be saved: ${messageOf(error)}`)),
          ),
      );
  }
  function show(next: ViewName, file?: File): void {
    setView(next);
    if (file) setHanded({ view: next, file });
    history.replaceState(null, '', `#${next}`);
  }
  const workspace: Workspace = {
    client,
    opened,
    draft,
    crawlers,
    reading: settings.reading,
    urlSet,
    setUrlSet,
    own,
    policy,
    settings,
    handed,
    show,
  };
  const addUrls = (): void => {
    show('urls');
    requestAnimationFrame(() => document.querySelector<HTMLElement>('[name=urls]')?.focus());
  };
  const tabs = {
    draft: <>Draft {draft.isEdited && <Pill tone="accent">edited</Pill>}</>,
    urls: <>URLs {urlSet.urls.length > 0 && <Pill>{formatNumber(urlSet.urls.length)}</Pill>}</>,
    inspect: 'Inspect',
    logs: 'Logs',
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
      {saving.notice && <div class="banner">{saving.notice}</div>}
      <Tabs label="Views" tabs={tabs} selected={view} onSelect={show} keepsPanel>
        {/* Most stay in place when hidden, and so keep their undo history, filters and results. */}
        <DraftView workspace={workspace} isShown={view === 'draft'} onAddUrls={addUrls} />
        <UrlsView workspace={workspace} isShown={view === 'urls'} tab={tab} />
        <LogsView workspace={workspace} isShown={view === 'logs'} />
        {view === 'watch' && <HistoryView workspace={workspace} />}
        <InspectView workspace={workspace} isShown={view === 'inspect'} />
      </Tabs>
    </>
  );
}
