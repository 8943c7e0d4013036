import { render } from 'preact';
import { Popup } from '../../components/popup/Popup.tsx';
import type { OpenedTab } from '../../lib/client/pages.ts';
import { popupClient } from '../../lib/extension/pages/popup-client.ts';

export async function mount(start: OpenedTab | Error): Promise<void> {
  const settings = await popupClient.settings.load();
  render(<Popup client={popupClient} start={start} initialSettings={settings} />, document.body);
}
