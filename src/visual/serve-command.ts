const RUNS_A_SCRIPT = /^(npm|pnpm|yarn|bun)(?: run)? ([\w:.-]+)$/;
/** Dev servers that pay no heed to PORT, and all take --port. */
const DEAF_TO_PORT = /(?:^|&& *)(?:npx )?(?:vite|vitepress|astro|ng serve|storybook dev)(?: [^;&|<>]*)?$/;

/** The command as typed, and where it ends in a server that ignores PORT, with the flag that tells it. */
export function withPort(serve: string, scripts: Record<string, string>): string {
  const command = serve.trim();
  const [, manager, name = ''] = RUNS_A_SCRIPT.exec(command) ?? [];
  const inner = manager ? String(scripts[name] ?? '').trim() : command;
  if (!DEAF_TO_PORT.test(inner) || inner.includes('PORT')) return command;
  return `${command}${manager === 'npm' ? ' --' : ''} --port "$PORT"`;
}
