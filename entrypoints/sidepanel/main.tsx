import { Popup } from '../../components/popup/Popup.tsx';
import { followActiveTab } from '../../lib/extension/pages/follow-tab.ts';
import { popupClient } from '../../lib/extension/pages/popup-client.ts';
import '../../components/ui/base.css';
import { render } from 'preact';

const client = { ...popupClient, openSidePanel: undefined };

client.settings
  .load()
  .then((settings) =>
    followActiveTab((opened) =>
      render(<Popup client={client} start={opened} initialSettings={settings} />, document.body),
    ),
  );
