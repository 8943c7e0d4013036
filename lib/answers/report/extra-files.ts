import { count, quote } from '../../base/text/phrases.ts';
import { describeFailure } from '../../net/fetch/failure-wording.ts';
import { type Fetched, isSuccess } from '../../net/fetch/resource.ts';
import { llmsTxtTitle } from '../signals/ai/llms-txt.ts';
import { readTdmFile } from '../signals/ai/tdmrep.ts';

/** A file that is fetched only on request. */
export interface ExtraFile {
  url: string;
  found: boolean;
  summary: string;
}

function describeExtra(
  { url, status, failure }: Fetched,
  summary: string | null,
  otherwise: string,
): ExtraFile {
  if (summary !== null) return { url, found: true, summary };
  if (failure) return { url, found: false, summary: `Could not be fetched: ${describeFailure(failure)}.` };
  return { url, found: false, summary: isSuccess(status) ? otherwise : `The server answered ${status}.` };
}

export function describeTdmrep(fetched: Fetched): ExtraFile {
  const entries = readTdmFile(fetched);
  const summary =
    entries && `Has ${count(entries.length, 'entry', 'entries')}. The first that matches this page counts.`;
  return describeExtra(fetched, summary, 'The answer is not a JSON array, so it states nothing.');
}

export function describeLlmsTxt(fetched: Fetched): ExtraFile {
  const title = llmsTxtTitle(fetched);
  const summary = title && `A reading guide titled ${quote(title)}. It does not allow or forbid anything.`;
  return describeExtra(fetched, summary, 'The answer is not Markdown with a title, so there is no guide.');
}
