import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { fetcher } from '../lib/extension/background/fetcher.ts';

export default defineUnlistedScript({
  globalName: false,
  main: () => void Object.assign(globalThis, { fetcher }),
});
