import { runHook } from '../../hooks/run-hook.ts';
import { defineCommand } from '../command.ts';

/** For husky's tracked scripts, which cannot know where a teammate's kernel is. */
export default defineCommand({
  options: (parser) =>
    parser
      .positional('name', { type: 'string', demandOption: true })
      .positional('args', { type: 'string', array: true }),
  async run({ name, args = [] }) {
    const exitCode = await runHook(name, args);
    return { json: {}, exitCode };
  },
});
