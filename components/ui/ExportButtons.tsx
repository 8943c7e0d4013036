import type { JSX } from 'preact';
import { Button } from './Button.tsx';
import { download, downloadCsv } from './download.ts';

/** Each format is made only when it is asked for. */
interface Props {
  /** Of the files, without an extension. */
  name: string;
  html?: () => string;
  rows: () => Parameters<typeof downloadCsv>[1];
  json?: () => string;
}

export function ExportButtons({ name, html, rows, json }: Props): JSX.Element {
  const button = (label: string, save: () => void): JSX.Element => (
    <Button look="compact" icon="download" onClick={save}>
      {label}
    </Button>
  );
  return (
    <>
      {html && button('Report', () => download(`${name}.html`, [html()], 'text/html'))}
      {button('CSV', () => downloadCsv(`${name}.csv`, rows()))}
      {json && button('JSON', () => download(`${name}.json`, [json()], 'application/json'))}
    </>
  );
}
