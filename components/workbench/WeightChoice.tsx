import type { JSX } from 'preact';
import { visible } from '../../lib/base/text/visible.ts';
import { isCount } from '../../lib/jobs/inputs/numbers.ts';
import { weightNames } from '../../lib/jobs/inputs/weight.ts';
import { Select } from '../ui/fields.tsx';
import type { Workspace } from './workspace.ts';

/** Which of the list's columns says what a page is worth. Nothing, if there is no choice. */
export function WeightChoice({
  workspace,
}: {
  workspace: Pick<Workspace, 'own' | 'weightName' | 'setWeightName'>;
}): JSX.Element | null {
  const names = weightNames(workspace.own);
  const usual = names.find(isCount);
  if (names.length < (usual ? 2 : 1)) return null;
  return (
    <label class="row small muted">
      Rank by
      <Select
        name="weight"
        options={[
          ...(usual ? [] : [['', 'Pages'] as const]),
          ...names.map((name) => [name, visible(name)] as const),
        ]}
        value={workspace.weightName ?? usual ?? ''}
        onChange={workspace.setWeightName}
      />
    </label>
  );
}
