import { type ProductReport, USE_FIELDS } from '../../answers/report/ai-products.ts';
import {
  answerLabel,
  firewallResultsOf,
  isMainProduct,
  isTurnedAway,
  resultInBrief,
  summariseFirewall,
  summariseForPage,
  USE_LABELS,
  worstResult,
} from '../../answers/report/product-wording.ts';
import { AI_USES, type AiUse } from '../../engine/crawlers/purposes.ts';
import { type Paint, textTable } from '../terminal.ts';

function cellOf(product: ProductReport, use: AiUse): string {
  const result = worstResult(product.evidence[USE_FIELDS[use]].firewall);
  const found =
    result && `; ${resultInBrief(result).toLowerCase()}${result.vendor ? ` by ${result.vendor}` : ''}`;
  return answerLabel(product[USE_FIELDS[use]]) + (found ?? '');
}

/** The main products, and any other that a firewall turned away. */
export function productsAsLines(products: ProductReport[], paint: Paint): string[] {
  const shown = products.filter((each) => isMainProduct(each) || firewallResultsOf(each).some(isTurnedAway));
  const firewall = summariseFirewall(products);
  return [
    '',
    paint(summariseForPage(products)),
    ...textTable(
      ['Product', ...Object.values(USE_LABELS)],
      shown.map((product) => [product.name, ...AI_USES.map((use) => cellOf(product, use))]),
      paint,
    ),
    ...(firewall ? [paint(firewall, 'dim')] : []),
  ];
}
