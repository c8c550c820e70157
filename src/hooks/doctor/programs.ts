import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { checkEnvironment } from '../../gate/check-environment.ts';
import { readManifest } from '../../project/manifest.ts';
import type { Project } from '../../project/project.ts';
import { type Diagnosis, ok, problem } from './diagnosis.ts';

/** The first word of each simple command, through package.json scripts too. A computed name is passed over. */
function programsOf(command: string, scripts: Record<string, string>): string[] {
  const unquoted = command.replace(/'[^']*'|"(?:\\.|[^"\\])*"/g, '""').replace(/[<>]&/g, '>');
  return unquoted.split(/[;&|\n]+|\$\(/).flatMap((part) => {
    const [program = '', ...rest] = part.replace(/^[\s({!]*(?:\w+=\S*(?:\s+|$))*/, '').split(/\s+/);
    if (!/^[\w./@+-]+$/.test(program)) return [];
    const name = (rest[0] === 'run' ? rest[1] : rest[0]) ?? '';
    const { [name]: script, ...others } = scripts;
    return [program, ...(/^(?:npm|pnpm|yarn|bun)$/.test(program) && script ? programsOf(script, others) : [])];
  });
}

export async function examinePrograms({ repo, config }: Project): Promise<Diagnosis[]> {
  const diagnoses: Diagnosis[] = [];
  for (const [name, check] of Object.entries(config.checks ?? {})) {
    const cwd = join(repo.root, check.cwd ?? '.');
    if (check.enabled === false) {
      diagnoses.push({ status: 'note', message: `the check ${name} is turned off`, next: `kernel ship run ${name}` });
    } else if (!existsSync(cwd)) {
      diagnoses.push(
        problem(
          `the check ${name} starts in ${check.cwd}, which does not exist`,
          'mend its "cwd" in kernel.json, then ask a person to run: kernel approve policy',
        ),
      );
    } else {
      const programs = new Set(programsOf(check.run, readManifest(cwd)?.scripts ?? {}));
      const lookUp = 'for program; do command -v "$program" >/dev/null || printf "%s " "$program"; done';
      const env = checkEnvironment(check, repo.root, repo.root);
      const { stdout: missing } = await promisify(execFile)('sh', ['-c', lookUp, 'sh', ...programs], { cwd, env });
      const next = "install it or the project's packages, then: kernel doctor";
      diagnoses.push(
        missing
          ? problem(`the check ${name} cannot find ${missing.trim()}`, next)
          : ok(`the check ${name} finds its programs`),
      );
    }
  }
  return diagnoses;
}
