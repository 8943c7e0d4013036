import type { JSX } from 'preact';
import { clip } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { columnsOf, PICKED_FIELDS, separatorOf } from '../../../lib/jobs/logs/reading/columns.ts';
import { masked } from '../../../lib/jobs/logs/reading/entry.ts';
import { type LogFormat, lineReader, unwrapped } from '../../../lib/jobs/logs/reading/line-reader.ts';
import { firstLines } from '../../../lib/jobs/logs/reading/lines.ts';
import { Button } from '../../ui/Button.tsx';
import { Form } from '../../ui/Form.tsx';
import { useTask } from '../../ui/use-task.tsx';
import { AnswerTable } from './LogAnswers.tsx';

const PREVIEW_LINES = 3;

interface Props {
  file: File;
  /** The function throws if the choice is wrong. */
  onFormat(choose: () => LogFormat): unknown;
}

/** For a log that was not understood: the user picks its columns, or gives the server's format. */
export function FormatForm({ file, onFormat }: Props): JSX.Element | null {
  const { result: lines } = useTask(
    async () => (await firstLines(file, PREVIEW_LINES)).map(unwrapped),
    [file],
  );
  if (!lines?.length) return null;
  const separator = separatorOf(lines);
  const rows = lines.map((line) => columnsOf(line, separator));
  const { names } = rows.at(-1) as (typeof rows)[number];
  const valueAt = (row: (typeof rows)[number], name: string): string =>
    masked(clip(String(row.values[row.names.indexOf(name)] ?? ''), 200));

  function choose(field: (name: string) => string): LogFormat {
    const columns = Object.fromEntries(Object.keys(PICKED_FIELDS).map((name) => [name, field(name)]));
    const format = field('format').trim() || { separator, columns };
    if (typeof format !== 'string' && !(columns.request && columns.userAgent))
      throw new Error('Pick at least the URL and the User-Agent, or give the format.');
    lineReader(format);
    return format;
  }
  return (
    <Form kind="stack format-form" onSubmit={(field) => void onFormat(() => choose(field))}>
      <AnswerTable
        titles={names}
        rows={rows.map((row) => names.map((name) => clip(valueAt(row, name), 40)))}
      />
      <div class="picks">
        {Object.entries(PICKED_FIELDS).map(([field, label]) => (
          <label key={field} class="field">
            {label}
            <select name={field}>
              <option value="">None</option>
              {names.map((name) => (
                <option key={name} value={name}>
                  {visible(`${name}: ${clip(valueAt(rows.at(-1) as (typeof rows)[number], name), 30)}`)}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
      <div class="row wrap controls">
        <label class="field grow">
          Or the server’s log_format or LogFormat
          <input
            name="format"
            spellcheck={false}
            placeholder={'$remote_addr [$time_local] "$request" $status "$http_user_agent"'}
          />
        </label>
        <Button>Read it this way</Button>
      </div>
    </Form>
  );
}
