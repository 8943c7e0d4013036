// Which folder may import which. `npm run lint` checks every source file against this table.

/** These run anywhere. Each may import only from those before it. */
export const CORE = [
  'lib/text',
  'lib/url',
  'lib/robots',
  'lib/analysis',
  'lib/crawlers',
  'lib/fetch',
  'lib/snapshot',
  'lib/signals',
  'lib/findings',
  'lib/diagnosis',
  'lib/report',
  'lib/inputs',
  'lib/changes',
  'lib/tidy',
  'lib/inspect',
  'lib/audit',
  'lib/policy',
  'lib/drafts',
  'lib/history',
  'lib/bulk',
  'lib/logs',
  'lib/settings',
  'lib/client',
  'lib/library',
  'lib/index.ts',
];

/** Each may import the core, and the folders and platform beside it. */
export const OUTER: Record<string, string[]> = {
  'lib/cli': ['node'],
  'lib/extension/injected': [],
  'lib/extension/jobs': [],
  'lib/extension/storage': ['browser'],
  'lib/extension/browser': ['browser', 'lib/extension/injected'],
  'lib/extension/background': [
    'browser',
    'lib/extension/injected',
    'lib/extension/browser',
    'lib/extension/storage',
  ],
  'lib/extension/pages': ['browser', 'lib/extension/browser', 'lib/extension/storage'],
  'components/ui': [],
  'components/report': ['components/ui'],
  'components/popup': ['components/ui', 'components/report'],
  'components/options': ['components/ui', 'components/report'],
  'components/workbench': ['components/ui', 'components/report'],
  'entrypoints/background.ts': ['browser', 'lib/extension/background'],
  'entrypoints/fetcher.ts': ['browser', 'lib/extension/background'],
  entrypoints: ['lib/extension/pages', 'components'],
};
