import { findBrowser } from '../../scripts/support/find-browser.ts';

/** Installs a missing browser once, before any test's clock is running. */
export default async function setup(project) {
  await findBrowser(project.config.env.TEST_BROWSER);
}
