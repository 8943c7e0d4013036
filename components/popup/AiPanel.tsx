import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type ProductReport, USE_FIELDS } from '../../lib/answers/report/ai-products.ts';
import type { AiReport } from '../../lib/answers/report/ai-report.ts';
import {
  isTurnedAway,
  resultInBrief,
  summariseFirewall,
  summariseForPage,
  USE_LABELS,
  useInBrief,
  worstResult,
} from '../../lib/answers/report/product-wording.ts';
import type { ReportWithoutFindings } from '../../lib/answers/report/report.ts';
import { AI_USES, type AiUse } from '../../lib/engine/crawlers/purposes.ts';
import { Answer, ProductTable } from '../report/ProductTable.tsx';
import type { ShowLine } from '../report/parts.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Progress } from '../ui/Progress.tsx';
import { AiSignals } from './AiSignals.tsx';
import { ProductBasis } from './ProductBasis.tsx';
import type { EvidenceState } from './use-evidence.ts';

export const AiStrip = ({ ai, onOpen }: { ai: AiReport; onOpen: () => void }): JSX.Element => (
  <button type="button" class="ai-strip" title="What AI products may do with this page" onClick={onOpen}>
    {AI_USES.map((use) => (
      <span key={use}>
        <span class="muted small">{USE_LABELS[use]}</span> <strong>
          {useInBrief(use, ai.products)}
        </strong>{' '}
      </span>
    ))}
  </button>
);

interface Props {
  answers: ReportWithoutFindings;
  checks: EvidenceState;
  loadExtras: () => Promise<void>;
  onChange: () => void;
  onLine: ShowLine;
}

export function AiPanel({ answers, checks, loadExtras, onChange, onLine }: Props): JSX.Element {
  const { products } = answers.ai;
  const [open, setOpen] = useState<{ name: string; use: AiUse } | null>(null);
  const [firewall, tested] = [checks.firewallTest, summariseFirewall(products)];

  function cell(product: ProductReport, use: AiUse): JSX.Element {
    const isOpen = open?.name === product.name && open.use === use;
    const [answer, evidence] = [product[USE_FIELDS[use]], product.evidence[USE_FIELDS[use]]];
    const result = worstResult(evidence.firewall);
    return (
      <button
        type="button"
        class="product-cell"
        aria-expanded={isOpen}
        onClick={() => setOpen(isOpen ? null : { name: product.name, use })}
      >
        <Answer answer={answer} />
        {answer === 'blocked' && evidence.mayIgnoreRobots && <span class="small muted">may ignore it</span>}
        {result && (
          <span class="small toned" data-tone={isTurnedAway(result) || !result.hasText ? 'warn' : 'plain'}>
            {resultInBrief(result)}
          </span>
        )}
      </button>
    );
  }
  return (
    <>
      <div class="section stack">
        <div class="row offer">
          <h2 class="grow">{summariseForPage(products)}</h2>
          <Button look="compact" onClick={onChange}>
            Change this
          </Button>
        </div>
        <ProductTable
          products={products}
          cell={cell}
          below={(product) =>
            open?.name === product.name && (
              <ProductBasis evidence={product.evidence[USE_FIELDS[open.use]]} onLine={onLine} />
            )
          }
        />
      </div>
      <div class="section stack small firewall-test" aria-live="polite">
        <Progress task={firewall} />
        {!firewall.busy && (
          <div class="row offer">
            <p class="grow muted">A firewall may refuse what robots.txt allows.</p>
            <Button look="compact" onClick={checks.testFirewall}>
              Test the firewall
            </Button>
          </div>
        )}
        {!firewall.busy && tested && <Notice>{tested}</Notice>}
        {firewall.notice}
      </div>
      <AiSignals answers={answers} loadExtras={loadExtras} onLine={onLine} />
    </>
  );
}
