import { EXIT } from '../../base/failure.ts';
import { doctor } from '../../hooks/doctor/doctor.ts';
import { type Line, toned } from '../../terminal/output.ts';
import { defineCommand, repoHere } from '../command.ts';

const TONES = { ok: 'green', fixed: 'green', note: 'yellow', problem: 'red' } as const;
const MARGIN = ' '.repeat(10);

export default defineCommand({
  options: (parser) => parser.option('fix', { type: 'boolean', default: false, describe: 'Mend what can be mended' }),
  async run({ fix }) {
    const diagnoses = await doctor(await repoHere(), fix);
    const ok = diagnoses.every(({ status }) => status !== 'problem');
    const lines = diagnoses.flatMap(({ status, message, next }): Line[] => [
      ['  ', toned(TONES[status], status.padEnd(8)), message.replaceAll('\n', `\n${MARGIN}`)],
      ...(next ? [[`${MARGIN}Next: `, toned('bold', next)]] : []),
    ]);
    return { json: { diagnoses }, lines, exitCode: ok ? EXIT.done : EXIT.findings };
  },
});
