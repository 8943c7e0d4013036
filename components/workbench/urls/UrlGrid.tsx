import type { ComponentChildren, JSX } from 'preact';
import { clip, formatNumber } from '../../../lib/base/text/phrases.ts';
import { visible } from '../../../lib/base/text/visible.ts';
import { audienceOf } from '../../../lib/jobs/compare/wording.ts';
import type { TableView } from '../../../lib/jobs/pages/verdicts/table-view.ts';
import { decisionAt, mergedColumns, type UrlResults } from '../../../lib/jobs/pages/verdicts/url-table.ts';
import { OUTCOME_LABELS, reasonWithLine } from '../../../lib/net/snapshot/verdict-wording.ts';
import { Mark, OUTCOME_LOOKS } from '../../report/parts.tsx';
import { hasModifier } from '../../ui/keys.ts';
import { useVirtualRows } from '../../ui/use-virtual-rows.ts';

const ROW_HEIGHT = 30;
// Firefox cannot lay out anything taller than about 17 million pixels.
const MOST_SCROLLED = 500_000;

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface Cell {
  row: number;
  column: number;
}

interface Props {
  results: UrlResults;
  rows: number[];
  /** The origin that is left out of the URLs shown. */
  home: string;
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

export function UrlGrid({ results, rows, home, sort, onSort, selected, onCell }: Props): JSX.Element {
  const { scroller, indexes, padding, firstInView } = useVirtualRows<HTMLDivElement>(
    Math.min(rows.length, MOST_SCROLLED),
    ROW_HEIGHT,
  );
  const columns = mergedColumns(results);
  const heading = (by: string, label: ComponentChildren, title?: string): JSX.Element => {
    const isSorted = sort?.by === by;
    return (
      <th
        key={by}
        scope="col"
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
  return (
    <div class="grid" ref={scroller}>
      <div style={padding}>
        <table aria-rowcount={rows.length + 1} onKeyDown={moveFocus} style={{ '--columns': columns.length }}>
          <thead>
            <tr aria-rowindex={1}>
              {heading('', 'URL')}
              {columns.map(({ tokens }) =>
                heading(
                  tokens.find((token) => token === sort?.by) ?? (tokens[0] as string),
                  audienceOf(tokens),
                  tokens.join(', '),
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {indexes.map((index) => {
              const row = rows[index] as number;
              const url = results.urls[row] as string;
              return (
                <tr key={row} aria-rowindex={index + 2}>
                  <th scope="row" class="clip" title={url}>
                    <code>{clip(url.startsWith(`${home}/`) ? url.slice(home.length) : url, 300)}</code>
                  </th>
                  {columns.map(({ column, tokens }) => {
                    const token = audienceOf(tokens);
                    const decision = decisionAt(results, row, column);
                    const label = visible(
                      `${OUTCOME_LABELS[decision.outcome]} for ${token}. ${clip(reasonWithLine(decision), 200)}`,
                    );
                    return (
                      <td key={token}>
                        <button
                          type="button"
                          class="cell"
                          title={label}
                          aria-pressed={selected?.row === row && selected.column === column}
                          tabIndex={index === firstInView && column === 0 ? 0 : -1}
                          onClick={() => onCell({ row, column })}
                        >
                          <Mark {...OUTCOME_LOOKS[decision.outcome]} />
                          <span class="unseen">{OUTCOME_LABELS[decision.outcome]} </span>
                          {decision.rule && `line ${decision.rule.line}`}
                        </button>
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
