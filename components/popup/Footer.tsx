import type { JSX } from 'preact';
import type { FileReport } from '../../lib/answers/report/file-report.ts';
import { reportAsMarkdown } from '../../lib/answers/report/markdown.ts';
import type { Report } from '../../lib/answers/report/report.ts';
import { otherHostOf } from '../../lib/answers/report/wording.ts';
import { formatAge } from '../../lib/base/text/phrases.ts';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';

interface Props {
  file: FileReport;
  report: () => Report;
  isMuted: (id: string) => boolean;
  onFile: () => void;
  onWorkbench: () => void;
}

export function Footer({ file, report, isMuted, onFile, onWorkbench }: Props): JSX.Element {
  const otherHost = otherHostOf(file);
  const age = formatAge(Date.now() - Date.parse(file.fetchedAt));
  return (
    <div class="foot row small">
      <button
        type="button"
        class="grow clip muted"
        title="Details of the robots.txt request"
        onClick={onFile}
      >
        robots.txt {file.status ?? 'failed'}
        {otherHost && ` from ${otherHost}`} · {age}
      </button>
      <CopyButton
        look="quiet"
        label="Copy the report as Markdown"
        text={() => reportAsMarkdown(report(), isMuted)}
      >
        Markdown
      </CopyButton>
      <CopyButton look="quiet" label="Copy the report as JSON" text={() => JSON.stringify(report(), null, 2)}>
        JSON
      </CopyButton>
      <Button look="quiet" onClick={onWorkbench}>
        Workbench
      </Button>
    </div>
  );
}
