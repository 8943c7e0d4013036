import type { ComponentChildren, JSX } from 'preact';
import type { PageDetails } from '../../../lib/answers/site/columns.ts';
import { detailsOf, ROLE_LABELS } from '../../../lib/answers/site/columns.ts';
import type { PageRow } from '../../../lib/answers/site/page.ts';
import { reasonOf } from '../../../lib/answers/site/page.ts';
import { clip, formatNumber } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { crawlerNamed } from '../../../lib/engine/crawlers/lookup.ts';
import { isAiUse } from '../../../lib/engine/crawlers/purposes.ts';
import { crawlersInBrief } from '../../../lib/jobs/compare/audience.ts';
import type { Weight } from '../../../lib/jobs/inputs/weight.ts';
import { SORTS, sortByDetail, type TableView } from '../../../lib/jobs/verdicts/table-view.ts';
import { decisionAt, mergedColumns, type UrlResults } from '../../../lib/jobs/verdicts/url-table.ts';
import { OUTCOME_LABELS, reasonWithLine } from '../../../lib/net/snapshot/verdict-wording.ts';
import { Mark, OUTCOME_LOOKS } from '../../report/parts.tsx';
import { hasModifier } from '../../ui/keys.ts';
import { useVirtualRows } from '../../ui/use-virtual-rows.ts';
import { StatusMark } from './Statuses.tsx';

const ROW_HEIGHT = 30;
// Firefox cannot lay out anything taller than about 17 million pixels.
const MOST_SCROLLED = 500_000;

/** With their widths, in verdict columns. */
const DETAILS: [name: Exclude<keyof PageDetails, 'rendered'>, label: string, width: number][] = [
  ['title', 'Title', 1.6],
  ['words', 'Words', 0.5],
  ['robots', 'Robots directives', 1],
  ['canonical', 'Canonical', 1.4],
  ['redirect_target', 'Redirects to', 1.4],
];
const CHECKED_WIDTH = DETAILS.reduce((sum, [, , width]) => sum + width, 1.6 + 0.6);

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface Cell {
  row: number;
  /** A crawler's, or null for the diagnosis. */
  column: number | null;
}

interface Props {
  results: UrlResults;
  rows: number[];
  /** The origin that is left out of the URLs shown. */
  home: string;
  /** Given once there is a check. */
  rowOf?: (url: string) => PageRow | undefined;
  weight: Weight | null;
  sort: TableView['sort'];
  onSort: (sort: TableView['sort']) => void;
  selected: Cell | null;
  onCell: (cell: Cell) => void;
}

/** The whole grid is one stop for the Tab key; the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const cell = (event.target as HTMLElement).closest('td');
  const row = cell?.closest('tr');
  if (!step || !cell || !row || hasModifier(event)) return;
  event.preventDefault();
  row
    .closest('table')
    ?.rows[row.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]]?.querySelector<HTMLElement>('.cell')
    ?.focus();
}

const isChoice = (tokens: string[]): boolean =>
  tokens.every((token) => isAiUse(crawlerNamed(token).purposes[0]));

export function UrlGrid({
  results,
  rows,
  home,
  rowOf,
  weight,
  sort,
  onSort,
  selected,
  onCell,
}: Props): JSX.Element {
  const { scroller, indexes, padding, firstInView } = useVirtualRows<HTMLDivElement>(
    Math.min(rows.length, MOST_SCROLLED),
    ROW_HEIGHT,
  );
  const columns = mergedColumns(results);
  const short = (text: string): string =>
    clip(text.startsWith(`${home}/`) ? text.slice(home.length) : text, 300);
  const heading = (
    by: string,
    label: ComponentChildren,
    title?: string,
    kind?: string,
    width?: number,
  ): JSX.Element => {
    const isSorted = sort?.by === by;
    return (
      <th
        key={by}
        scope="col"
        class={kind}
        style={{ '--width': width }}
        aria-sort={isSorted ? (sort.reversed ? 'descending' : 'ascending') : undefined}
      >
        <button
          type="button"
          title={title}
          onClick={() => onSort(isSorted && sort.reversed ? null : { by, reversed: isSorted })}
        >
          {label}
          {isSorted && (sort.reversed ? ' ↓' : ' ↑')}
        </button>
      </th>
    );
  };
  const detailHeading = (name: keyof PageDetails, label: string, width: number): JSX.Element =>
    heading(sortByDetail(name), label, undefined, 'detail', width);

  return (
    <div class="grid" ref={scroller}>
      <div style={padding}>
        <table
          aria-rowcount={rows.length + 1}
          onKeyDown={moveFocus}
          style={{ '--columns': columns.length + (rowOf ? CHECKED_WIDTH : 0) + (weight ? 0.6 : 0) }}
        >
          <thead>
            <tr aria-rowindex={1}>
              {heading(SORTS.url, 'URL')}
              {rowOf && detailHeading('role', 'Role', 0.6)}
              {rowOf && heading(SORTS.status, 'Diagnosis', undefined, 'diagnosis')}
              {columns.map(({ tokens }) =>
                heading(
                  tokens.find((token) => token === sort?.by) ?? (tokens[0] as string),
                  crawlersInBrief(tokens),
                  tokens.join(', '),
                ),
              )}
              {weight && heading(SORTS.weight, visible(weight.name), undefined, 'weight')}
              {rowOf && DETAILS.map((detail) => detailHeading(...detail))}
            </tr>
          </thead>
          <tbody>
            {indexes.map((index) => {
              const row = rows[index] as number;
              const url = results.urls[row] as string;
              const page = rowOf?.(url);
              const [diagnosis, details] = [page?.diagnosis, page && detailsOf(page)];
              const pressable = (column: Cell['column']): object => ({
                class: 'cell',
                'aria-pressed': selected?.row === row && selected.column === column,
                tabIndex: index === firstInView && column === (rowOf ? null : 0) ? 0 : -1,
                onClick: () => onCell({ row, column }),
              });
              return (
                <tr key={row} aria-rowindex={index + 2}>
                  <th scope="row" class="clip" title={url}>
                    <code>{short(url)}</code>
                  </th>
                  {rowOf && <td class="detail">{page && ROLE_LABELS[page.role]}</td>}
                  {rowOf && (
                    <td>
                      <button type="button" {...pressable(null)}>
                        {page &&
                          (page.role === 'page' ? (
                            <StatusMark status={page.diagnosis.status} />
                          ) : (
                            <Mark tone="plain" icon="dash" />
                          ))}
                        <span class="clip">
                          {diagnosis ? visible(reasonOf(diagnosis)) : 'Not checked yet'}
                        </span>
                      </button>
                    </td>
                  )}
                  {columns.map(({ column, tokens }) => {
                    const token = crawlersInBrief(tokens);
                    const decision = decisionAt(results, row, column);
                    const label = visible(
                      `${OUTCOME_LABELS[decision.outcome]} for ${token}. ${clip(reasonWithLine(decision), 200)}`,
                    );
                    return (
                      <td key={token}>
                        <button type="button" title={label} {...pressable(column)}>
                          <Mark
                            {...OUTCOME_LOOKS[decision.outcome]}
                            {...(isChoice(tokens) && { tone: 'plain' })}
                          />
                          <span class="unseen">{OUTCOME_LABELS[decision.outcome]} </span>
                          {decision.rule && `line ${decision.rule.line}`}
                        </button>
                      </td>
                    );
                  })}
                  {weight && <td class="weight">{formatNumber(weight.at(row))}</td>}
                  {rowOf &&
                    DETAILS.map(([name]) => {
                      const value = details?.[name] ?? '';
                      const text = typeof value === 'number' ? formatNumber(value) : visible(short(value));
                      return (
                        <td key={name} class="detail clip" title={text}>
                          {text}
                        </td>
                      );
                    })}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {rows.length === 0 && <p class="padded muted">No URL matches the filters.</p>}
      {rows.length > MOST_SCROLLED && (
        <p class="padded muted">
          The table scrolls through the first {formatNumber(MOST_SCROLLED)}. Filter or sort to reach the rest;
          an export holds them all.
        </p>
      )}
    </div>
  );
}
