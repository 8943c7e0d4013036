import { type Fetched, isSuccess } from '../../../net/fetch/resource.ts';

export const LLMS_TXT_PATH = '/llms.txt';

/** Its heading, the one required part. A site that answers every path with a web page has none. */
export function llmsTxtTitle({ status, body }: Fetched): string | null {
  const start = isSuccess(status) ? new TextDecoder().decode(body.subarray(0, 4096)).trimStart() : '';
  return start.startsWith('<') ? null : (/^# +(.+)/m.exec(start)?.[1]?.trim() ?? null);
}
