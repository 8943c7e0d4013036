import { defineConfig } from 'wxt';

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  manifest: ({ browser }) => ({
    name: 'Robots Inspector',
    // docs/privacy.md gives the reason for each.
    permissions: [
      'alarms',
      'contextMenus',
      'declarativeNetRequestWithHostAccess',
      'scripting',
      'storage',
      'unlimitedStorage',
      'webNavigation',
      'webRequest',
      ...(browser === 'firefox' ? ['dns'] : ['offscreen']),
    ],
    optional_permissions: ['notifications'],
    host_permissions: ['http://*/*', 'https://*/*'],
    // Firefox's default policy would upgrade our http:// fetches to https://.
    content_security_policy: { extension_pages: "script-src 'self'; object-src 'self'" },
    commands: { _execute_action: { suggested_key: { default: 'Alt+Shift+K' } } },
    ...(browser === 'firefox'
      ? {
          browser_specific_settings: {
            gecko: {
              id: '{6f1d0c52-3b7e-4a49-9c58-2e8a7d41b9f3}',
              strict_min_version: '153.0',
              data_collection_permissions: { required: ['none'] },
            },
          },
        }
      : { minimum_chrome_version: '142' }),
  }),
  vite: () => ({
    // Browsers have the decoders.
    resolve: {
      alias: [
        {
          find: /^@exodus\/bytes\/encoding(?:-lite)?\.js$/,
          replacement: '@exodus/bytes/encoding-browser.js',
        },
      ],
    },
    build: {
      modulePreload: { polyfill: false },
      // The workbench is read from disk, and test/package holds the sizes that matter.
      chunkSizeWarningLimit: 800,
    },
  }),
  hooks: {
    // Each script is a build of its own, and would replace the list of the pages, which use every library.
    'vite:build:extendConfig': (entrypoints, config) => {
      if (entrypoints.some(({ name }) => name === 'workbench'))
        config.build = { ...config.build, license: { fileName: 'third-party-licenses.md' } };
    },
  },
  zip: { excludeSources: ['dist/**', 'docs/images/**'] },
});
