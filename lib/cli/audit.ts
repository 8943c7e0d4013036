import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AuditConfig } from '../audit/record.ts';
import { runAudit } from '../audit/run.ts';
import { quote } from '../text/phrases.ts';
import { parseAddress, unwrap, withoutCredentials } from '../url/typed.ts';
import { recordAsText } from './audit-text.ts';
import { type Environment, EXIT, ownUserAgent } from './environment.ts';
import { fileProblem } from './files.ts';
import { proxyFor } from './http/proxy.ts';
import { painter, toJson } from './terminal.ts';

export interface AuditOptions extends Omit<AuditConfig, 'allowPrivate'> {
  allowPrivate?: boolean;
  workspace?: string;
  json?: boolean;
}

export async function audit(
  pasted: string,
  options: AuditOptions,
  environment: Environment,
): Promise<number> {
  const { workspace, json, allowPrivate = false } = options;
  const config = { ...options, allowPrivate };
  // Another scheme or a password is for the gate to refuse, so that the record says so.
  const target = parseAddress(unwrap(pasted));
  if (!target) throw new Error(`${quote(withoutCredentials(pasted))} is not a domain or a URL.`);
  const cannotWrite = (error: unknown): never => {
    throw new Error(`Cannot write to ${workspace}: ${fileProblem(error)}.`);
  };
  // Before any request, so that a wrong folder costs the site nothing.
  if (workspace) await mkdir(workspace, { recursive: true }).catch(cannotWrite);

  const record = await runAudit(target, config, {
    ...environment,
    userAgent: ownUserAgent(environment),
    isProxied: (url) => proxyFor(url, environment.env) !== null,
  });
  const asJson = `${toJson(record, 2)}\n`;
  await environment.stdout.write(json ? asJson : recordAsText(record, painter(environment)));
  if (workspace) await writeFile(join(workspace, '01-url-validation.json'), asJson).catch(cannotWrite);
  return record.cleared ? EXIT.passed : EXIT.failed;
}
