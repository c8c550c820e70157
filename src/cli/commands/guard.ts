import { defineCommand } from '../command.ts';
import { answerGuard } from '../guard.ts';

/** For a call with options. The plain `kernel guard` of the clients' hooks does not come through the parser. */
export default defineCommand({
  async run() {
    const { exitCode, json } = await answerGuard();
    return { json: json ?? {}, raw: json ? `${JSON.stringify(json)}\n` : '', exitCode };
  },
});
