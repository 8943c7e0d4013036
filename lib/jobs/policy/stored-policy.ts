import * as v from 'valibot';
import { versionedFormat } from '../../base/storage/versioned.ts';
import { messageOf } from '../../base/text/phrases.ts';
import type { Policy } from './policy.ts';
import { readPolicy } from './read-policy.ts';

const StoredPolicy = v.object({ text: v.string(), lists: v.record(v.string(), v.array(v.string())) });

/** The workbench's policy file, and the URLs of the lists that it names. */
export type StoredPolicy = v.InferOutput<typeof StoredPolicy>;

export const POLICY_FORMAT = versionedFormat(StoredPolicy);
export const NO_POLICY: StoredPolicy = { text: '', lists: {} };

/** An empty text is no policy. */
export function openPolicy({ text, lists }: StoredPolicy): { policy: Policy | null; problem: string | null } {
  try {
    return {
      policy: text.trim() ? { ...readPolicy(text), lists: new Map(Object.entries(lists)) } : null,
      problem: null,
    };
  } catch (error) {
    return { policy: null, problem: messageOf(error) };
  }
}
