import type { PopupClient } from '../../client/pages.ts';
import { ask } from '../browser/messages.ts';
import { documentOf, outline, outlinedLabels, textOf } from '../browser/page-access.ts';
import { openSidePanel } from '../browser/side-panel.ts';
import { openWorkbench } from '../browser/workbench-links.ts';
import { siteClient } from './site-client.ts';

export const popupClient: PopupClient = {
  ...siteClient,
  document: documentOf,
  text: textOf,
  openSidePanel: (tabId) => openSidePanel(tabId).then(() => close()),
  outline,
  outlinedLabels,
  openWorkbench: (tabId, view) => openWorkbench({ tabId }, view),
  hasUnseenChange: (origin) => ask('hasUnseenChange', origin),
};
