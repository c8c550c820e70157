import { uninstallHooks } from '../../hooks/install/install.ts';
import { defineCommand, repoHere } from '../command.ts';

export default defineCommand({
  async run() {
    const json = await uninstallHooks(await repoHere());
    const lines = [
      json.wasInstalled ? 'The hooks are removed, and what was there before is back.' : 'The hooks were not installed.',
      ...(json.removedConfig ? ['kernel.json is removed too: it was never edited or committed.'] : []),
    ];
    return { json, lines };
  },
});
