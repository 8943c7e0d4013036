import { useEffect, useMemo, useState } from 'preact/hooks';
import type { SiteStore } from '../../lib/client/workbench.ts';
import type { StoredPolicy } from '../../lib/jobs/policy/stored-policy.ts';
import { NO_POLICY, openPolicy } from '../../lib/jobs/policy/stored-policy.ts';

export interface PolicyState extends ReturnType<typeof openPolicy> {
  stored: StoredPolicy;
  change(change: Partial<StoredPolicy>): Promise<void>;
}

/** The one policy that the workbench holds every site to. */
export function usePolicy(store: SiteStore): PolicyState {
  const [stored, setStored] = useState(NO_POLICY);
  useEffect(() => void store.policy().then(setStored, console.warn), [store]);
  const opened = useMemo(() => openPolicy(stored), [stored]);
  return {
    ...opened,
    stored,
    change(change) {
      setStored({ ...stored, ...change });
      return store.savePolicy({ ...stored, ...change });
    },
  };
}
