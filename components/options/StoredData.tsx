import type { JSX } from 'preact';
import { messageOf } from '../../lib/base/text/phrases.ts';
import { exportSettings, importSettings, LARGEST_SETTINGS_FILE } from '../../lib/settings/format.ts';
import { Button, FileButton } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { useTask } from '../ui/use-task.tsx';
import { Section, type SectionProps } from './Section.tsx';

export function StoredData({
  settings,
  update,
  clearCache,
}: SectionProps & { clearCache: () => Promise<void> }): JSX.Element {
  const action = useTask();
  async function load(file: File): Promise<string> {
    try {
      const imported = importSettings(
        new Uint8Array(await file.slice(0, LARGEST_SETTINGS_FILE + 1).arrayBuffer()),
      );
      // Consent is given on this device, and no file gives it or takes it back.
      await update(({ hasConsented }) => ({ ...imported, hasConsented }));
      return `Imported ${file.name}.`;
    } catch (error) {
      throw new Error(`Nothing was changed. ${messageOf(error)}`);
    }
  }
  return (
    <Section
      title="Your data"
      hint="The cache shows which sites you have visited. It forgets each after a day, and keeps nothing of private windows on disk."
    >
      <div class="row wrap">
        <Button
          icon="download"
          onClick={() =>
            download('robots-inspector-settings.json', [exportSettings(settings)], 'application/json')
          }
        >
          Export settings
        </Button>
        <FileButton accept=".json,application/json" onFile={(file) => action.run(() => load(file))}>
          Import settings
        </FileButton>
        <Button onClick={() => action.run(() => clearCache().then(() => 'The cache is empty.'))}>
          Clear cache
        </Button>
      </div>
      {action.notice}
    </Section>
  );
}
