import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { OpenedTab, PopupClient } from '../../lib/client/pages.ts';
import type { ReportInput } from '../../lib/report/input.ts';
import { pauseSite } from '../../lib/settings/paused-sites.ts';
import { chosenCrawlers, networkFor, type Settings } from '../../lib/settings/settings.ts';
import { pathOf } from '../../lib/url/parse.ts';
import { urlOnSite } from '../../lib/url/typed.ts';
import { Empty, Notice } from '../ui/Notice.tsx';
import { AddressBar } from './AddressBar.tsx';
import { ReportView } from './ReportView.tsx';
import { useFullCheck } from './use-full-check.ts';
import { useInspection } from './use-inspection.ts';
import { VerdictCard } from './VerdictCard.tsx';

interface Props extends OpenedTab {
  client: PopupClient;
  settings: Settings;
}

export function Inspector({ client, settings, tab, summary, document: known }: Props): JSX.Element {
  const { origin } = new URL(tab.url);
  const ownPath = pathOf(tab.url);
  // In the side panel the tab moves on, and what was typed for the last page lapses.
  const [entered, setEntered] = useState({ ownPath, text: ownPath });
  const typed = entered.ownPath === ownPath ? entered.text : ownPath;
  const network = useMemo(
    () => networkFor(client.network, settings, origin, tab.isPrivate),
    [client, settings, origin, tab.isPrivate],
  );
  const inspection = useInspection(client, tab, network, known);
  const { entry, document, extras, checking } = inspection;

  const url = urlOnSite(typed, origin);
  const isOwnPage = url === origin + ownPath;
  const fullCheck = useFullCheck(client, network, settings, url ?? '', isOwnPage ? tab : null);
  const { check } = fullCheck;
  const input = useMemo((): ReportInput | null => {
    if (!entry || !url) return null;
    const page = isOwnPage ? { response: tab.response, document: document ?? null } : check?.served?.page;
    const { snapshot, lastGood } = entry;
    return {
      url,
      snapshot,
      lastGood,
      page,
      check,
      extras,
      crawlers: chosenCrawlers(settings),
      reading: settings.reading,
      now: Date.now(),
    };
  }, [entry, url, check, document, extras, settings, isOwnPage, tab.response]);

  const pause = (): Promise<void> => client.settings.update((latest) => pauseSite(latest, origin));
  return (
    <main class="popup">
      <h1 class="unseen">Robots Inspector</h1>
      <AddressBar
        tab={tab}
        typed={typed}
        isChecking={checking.busy}
        actions={{
          type: (text) => setEntered({ ownPath, text }),
          openSidePanel: client.openSidePanel && (() => client.openSidePanel?.(tab.id)),
          refresh: inspection.refresh,
          pause: () => checking.run(pause),
          openOptions: client.openOptions,
        }}
      />
      {checking.notice && <div class="inset">{checking.notice}</div>}
      {!url && (
        <div class="inset">
          <Notice tone="warn">
            That address is not on {origin}. Each site has a robots.txt of its own: open it, or type only a
            path.
          </Notice>
        </div>
      )}
      {!entry && summary && isOwnPage && <VerdictCard {...summary} isTrial={false} isBrief={false} />}
      {!entry && !summary && checking.busy && (
        <div class="busy">
          <Empty icon="refresh" title="Fetching robots.txt…" />
        </div>
      )}
      {input && (
        <ReportView
          client={client}
          settings={settings}
          tab={tab}
          input={input}
          inspection={inspection}
          fullCheck={fullCheck}
          isTrial={!isOwnPage}
        />
      )}
    </main>
  );
}
