import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { bytesOfFile } from '../../../lib/drafts/open.ts';
import type { Finding } from '../../../lib/findings/finding.ts';
import { applyEdits } from '../../../lib/findings/fixes.ts';
import { noticeFor } from '../../../lib/report/file-report.ts';
import { buildFindings } from '../../../lib/report/report.ts';
import type { Settings } from '../../../lib/settings/settings.ts';
import { describeMutes, mutesOf } from '../../../lib/settings/settings.ts';
import { NO_SITE } from '../../../lib/snapshot/snapshot.ts';
import { decodeText, detectUtf16 } from '../../../lib/text/encoding.ts';
import { count, formatSize } from '../../../lib/text/phrases.ts';
import { visible } from '../../../lib/text/visible.ts';
import { FindingList } from '../../report/FindingList.tsx';
import { Button, FileButton } from '../../ui/Button.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { download } from '../../ui/download.ts';
import { Empty, Notice } from '../../ui/Notice.tsx';
import { useAction } from '../../ui/use-action.tsx';
import { ChangesView } from '../changes/ChangesView.tsx';
import { useDrop } from '../use-drop.ts';
import type { Workspace } from '../workspace.ts';
import { AiPolicy } from './AiPolicy.tsx';
import { Editor } from './Editor.tsx';
import { TidyPanel } from './TidyPanel.tsx';

function statusOf({ opened, draft }: Workspace): string {
  if (!draft.isEdited)
    return opened.origin === NO_SITE ? 'Unchanged' : opened.base.length > 0 ? 'Same as live' : 'Empty';
  if (opened.isPrivate) return 'Not saved: private window';
  return !draft.saving ? 'Saving…' : draft.saving.problem ? 'Not saved' : 'Saved';
}

export function DraftView({
  workspace,
  isShown,
  onAddUrls,
}: {
  workspace: Workspace;
  isShown: boolean;
  onAddUrls: () => void;
}): JSX.Element {
  const { opened, draft, crawlers, reading, settings } = workspace;
  const { settled } = draft;
  const [target, setTarget] = useState(opened.origin === NO_SITE ? { line: 1 } : null);
  const showLine = (line: number): void => setTarget({ line });
  const action = useAction();
  const load = (file: File): Promise<boolean> =>
    action.run(async () => draft.replace(await bytesOfFile(file)));
  useDrop(load, isShown);

  const findings = useMemo(() => {
    const found = buildFindings({
      url: `${opened.origin}/`,
      snapshot: settled.snapshot,
      crawlers,
      reading,
      now: Date.now(),
    });
    const mutes = ({ id }: Finding): Settings['mutedFindings'] =>
      mutesOf(settings, id, new URL(opened.origin).hostname);
    return {
      text: settled.text,
      all: found.filter((finding) => mutes(finding).length === 0),
      muted: found.flatMap((finding) =>
        mutes(finding).length > 0 ? [`Muted ${describeMutes(mutes(finding))}: ${finding.title}`] : [],
      ),
    };
  }, [settled, opened.origin, crawlers, reading, settings]);
  const fixButton = ({ edits }: Finding): JSX.Element | false =>
    edits.length > 0 && (
      <Button
        look="compact"
        disabled={findings.text !== draft.text}
        onClick={() => {
          draft.setText(applyEdits(draft.text, edits));
          showLine(edits[0]?.line ?? 1);
        }}
      >
        Fix {count(edits.length, 'line')}
      </Button>
    );

  const liveNotice = useMemo(() => noticeFor(opened.live), [opened.live]);
  return (
    <div class="draft-view" hidden={!isShown}>
      <section class="card draft" aria-label="Draft">
        <div class="card-head row wrap">
          <h2>robots.txt</h2>
          <span class="grow muted small clip" id="draft-status">
            {statusOf(workspace)} · {formatSize(draft.bytes.length)}
          </span>
          <Button
            look="quiet"
            icon="undo"
            disabled={!draft.isEdited}
            onClick={() => {
              draft.replace(opened.base);
              showLine(1);
            }}
          >
            Revert
          </Button>
          <FileButton look="quiet" onFile={load}>
            Open
          </FileButton>
          <CopyButton look="quiet" text={() => decodeText(draft.bytes)}>
            Copy
          </CopyButton>
          <Button icon="download" onClick={() => download('robots.txt', [draft.bytes], 'text/plain')}>
            Download
          </Button>
        </div>
        <div class="notices stack">
          {action.notice}
          {draft.saving?.problem && (
            <Notice tone="bad">
              The draft could not be saved: {draft.saving.problem}. Download it to keep it.
            </Notice>
          )}
          {opened.warning && <Notice tone="warn">{opened.warning}</Notice>}
          {draft.isOvertaken && opened.live.status === 200 && (
            <Notice tone="warn">
              The live file has changed since this draft was started. Publishing the draft would undo that.
            </Notice>
          )}
          {liveNotice && (
            <Notice title={liveNotice.title}>
              {visible(liveNotice.text)} {detectUtf16(opened.base) && 'The draft is UTF-8.'}
            </Notice>
          )}
        </div>
        <Editor text={draft.text} findings={findings} target={target} onChange={draft.setText} />
        <AiPolicy draft={draft} />
      </section>
      <div class="side stack loose">
        <section class="card" aria-label="What would this change?">
          <div class="card-head row">
            <h2 class="grow">What would this change?</h2>
            <Button look="compact" onClick={onAddUrls}>
              Add your URLs
            </Button>
          </div>
          {draft.isEdited ? (
            <ChangesView
              workspace={workspace}
              before={opened.live}
              after={settled.snapshot}
              onLine={showLine}
            />
          ) : (
            <Empty icon="dash" title="No difference">
              <p>Edit the draft, and every verdict that changes appears here.</p>
            </Empty>
          )}
        </section>
        <section class="card" aria-label="Findings">
          <div class="card-head row">
            <h2 class="grow">Findings in the draft</h2>
            <span class="muted small">
              {[findings.all.length, findings.muted.length > 0 && `${findings.muted.length} muted`]
                .filter(Boolean)
                .join(', and ') || 'None'}
            </span>
          </div>
          <FindingList findings={findings.all} onLine={showLine} actions={fixButton} />
          {findings.muted.map((text) => (
            <p key={text} class="skipped muted small">
              {visible(text)}
            </p>
          ))}
        </section>
        <TidyPanel workspace={workspace} onLine={showLine} />
      </div>
    </div>
  );
}
