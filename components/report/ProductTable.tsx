import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  answerLabel,
  isMainProduct,
  type ProductRow,
  type SiteAnswer,
  USE_LABELS,
} from '../../lib/answers/report/product-wording.ts';
import { AI_USES, type AiUse } from '../../lib/engine/crawlers/purposes.ts';
import { Icon, type IconName } from '../ui/Icon.tsx';
import './products.css';

const ICONS: Record<NonNullable<SiteAnswer>, IconName> = {
  allowed: 'check',
  blocked: 'cross',
  parts: 'dash',
  unconfirmed: 'question',
};

/** Blocking AI is a choice, so no answer is red or green. */
export const Answer = ({ answer }: { answer: SiteAnswer }): JSX.Element => (
  <span class="answer" data-answer={answer ?? 'none'}>
    {answer && <Icon name={ICONS[answer]} />}
    <span>{answerLabel(answer)}</span>
  </span>
);

interface Props<Row> {
  products: Row[];
  cell(product: Row, use: AiUse): ComponentChildren;
  /** What stands under a product's row, if anything. */
  below?(product: Row): ComponentChildren;
}

/** The main products, with the others folded. */
export function ProductTable<Row extends ProductRow>({ products, cell, below }: Props<Row>): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const main = products.filter(isMainProduct);
  return (
    <div class="products">
      <table>
        <thead>
          <tr>
            <td />
            {AI_USES.map((use) => (
              <th key={use} scope="col">
                {USE_LABELS[use]}
              </th>
            ))}
          </tr>
        </thead>
        {(showsAll ? products : main).map((product) => (
          <tbody key={product.name} data-product={product.name}>
            <tr>
              <th scope="row">{product.name}</th>
              {AI_USES.map((use) => (
                <td key={use}>{cell(product, use)}</td>
              ))}
            </tr>
            {below?.(product) && (
              <tr class="below">
                <td colSpan={4}>{below(product)}</td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
      <button
        type="button"
        class="link small"
        aria-expanded={showsAll}
        onClick={() => setShowsAll(!showsAll)}
      >
        {showsAll ? 'Fewer products' : `${products.length - main.length} more products`}
      </button>
    </div>
  );
}
