import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Option } from 'commander';
import { quote } from '../../base/text/phrases.ts';
import { parseAddress, unwrap, withoutCredentials } from '../../base/url/typed.ts';
import { STRICTNESS } from '../../jobs/pages/audit/findings.ts';
import type { AuditConfig } from '../../jobs/pages/audit/record.ts';
import { runAudit } from '../../jobs/pages/audit/run.ts';
import { type Environment, EXIT, ownUserAgent } from '../environment.ts';
import { fileProblem, replaceFile } from '../files.ts';
import { proxyFor } from '../http/proxy.ts';
import { addShared, type Subcommand, upTo } from '../subcommand.ts';
import { painter, toJson } from '../terminal.ts';
import { recordAsText } from './audit-text.ts';

interface AuditOptions extends Omit<AuditConfig, 'allowPrivate'> {
  allowPrivate?: boolean;
  workspace?: string;
  json?: boolean;
}

async function audit(
  [pasted = '']: string[],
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
  if (workspace) await replaceFile(join(workspace, '01-url-validation.json'), asJson);
  return record.cleared ? EXIT.passed : EXIT.failed;
}

export const auditCommand: Subcommand<AuditOptions> = {
  name: 'audit',
  summary: 'is a site safe to fetch, and healthy?',
  description: 'check that a site is safe to fetch, then report on it',
  define: (command) =>
    addShared(command, 'header', 'json')
      .argument('<target>', 'a domain or URL')
      .option('--allow-private', 'allow private addresses, names and ports, for your own staging site')
      .option('--max-pages <count>', 'the most pages and sitemaps to fetch', upTo(1000), 20)
      .option('--max-seconds <count>', 'the most time to take', upTo(3600), 150)
      .addOption(
        new Option('--strictness <level>', 'how strict the Crawl-delay and redirect checks are')
          .choices(Object.keys(STRICTNESS))
          .default('balanced'),
      )
      .option('--workspace <dir>', 'also write the record to <dir>/01-url-validation.json'),
  exits: 'Exits 0 if cleared, 1 if refused or unreachable, and 2 on misuse or an internal error.',
  run: audit,
};
