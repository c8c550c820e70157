import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { env, newFolder, start } from './measure.js';

const MEGABYTES = 1024;

/** About a megabyte of a conversation, with one skill opened in it. */
function stretch(number) {
  const line = (type, content) =>
    `${JSON.stringify({ type, timestamp: new Date().toISOString(), sessionId: 's', message: { content } })}\n`;
  const result = line('user', [{ type: 'tool_result', content: 'A line of a "Skill" file. '.repeat(150) }]);
  const opening = line('assistant', [
    { type: 'tool_use', id: `t${number}`, name: 'Skill', input: { skill: 'debugging' } },
  ]);
  return opening + result.repeat(Math.ceil(2 ** 20 / result.length));
}

export default function usage() {
  const home = newFolder({ 'peak.cjs': 'process.on("exit", () => console.log(process.resourceUsage().maxRSS));' });
  const folder = join(home, '.claude', 'projects', 'sample');
  mkdirSync(folder, { recursive: true });
  for (let number = 0; number < MEGABYTES; number++) appendFileSync(join(folder, 's.jsonl'), stretch(number));

  console.log('\nkernel usage on a transcript of 1 GB');
  for (const run of ['first run', 'next run']) {
    const startedAt = performance.now();
    const options = { env: { ...env, HOME: home, NODE_OPTIONS: '--require ./peak.cjs' } };
    const printed = start(home, 'kernel', ['usage'], options).trim().split('\n');
    const seconds = (performance.now() - startedAt) / 1000;
    if (Number.parseInt(printed[0], 10) !== MEGABYTES) throw new Error(`The count is wrong: ${printed[0]}`);
    console.log(
      `  ${run.padEnd(10)} ${seconds.toFixed(1).padStart(5)} s, ${Math.round(printed.at(-1) / 1024)} MB of memory`,
    );
  }
}
