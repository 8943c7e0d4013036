import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { PopupClient, Tab } from '../../lib/client/pages.ts';
import type { ReportInput } from '../../lib/report/input.ts';
import type { ReportSummary } from '../../lib/report/summary.ts';
import { pauseSite } from '../../lib/settings/paused-sites.ts';
import { chosenCrawlers, type Settings } from '../../lib/settings/settings.ts';
import { hasWebScheme, pathOf } from '../../lib/url/parse.ts';
import { readAddress } from '../../lib/url/typed.ts';
import { Empty, Notice } from '../ui/Notice.tsx';
import { AddressBar } from './AddressBar.tsx';
import { ReportView } from './ReportView.tsx';
import { useInspection } from './use-inspection.ts';
import { VerdictCard } from './VerdictCard.tsx';

interface Props {
  client: PopupClient;
  settings: Settings;
  tab: Tab;
  summary: ReportSummary | null;
}

/** A path, or a whole URL of this origin. Null for a URL of another, which this file does not govern. */
function urlFor(typed: string, origin: string): string | null {
  const text = typed.trim();
  const url = readAddress(hasWebScheme(text) ? text : `${origin}${text.startsWith('/') ? '' : '/'}${text}`);
  return typeof url !== 'string' && url.origin === origin ? origin + pathOf(url) : null;
}

export function Inspector({ client, settings, tab, summary }: Props): JSX.Element {
  const { origin } = new URL(tab.url);
  const ownPath = pathOf(tab.url);
  const [typed, setTyped] = useState(ownPath);
  const inspection = useInspection(client, tab);
  const { entry, document, extras, checking } = inspection;

  const url = urlFor(typed, origin);
  const isOwnPage = url === origin + ownPath;
  const input = useMemo((): ReportInput | null => {
    if (!entry || !url) return null;
    const page = isOwnPage ? { response: tab.response, document: document ?? null } : null;
    const { snapshot, lastGood } = entry;
    return {
      url,
      snapshot,
      lastGood,
      page,
      extras,
      crawlers: chosenCrawlers(settings),
      reading: settings.reading,
      now: Date.now(),
    };
  }, [entry, url, document, extras, settings, isOwnPage, tab.response]);

  const pause = (): Promise<void> => client.settings.update((latest) => pauseSite(latest, origin));
  return (
    <main class="popup">
      <h1 class="unseen">Robots Inspector</h1>
      <AddressBar
        tab={tab}
        typed={typed}
        isChecking={checking.busy}
        actions={{
          type: setTyped,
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
        <ReportView client={client} settings={settings} tab={tab} input={input} inspection={inspection} />
      )}
    </main>
  );
}
