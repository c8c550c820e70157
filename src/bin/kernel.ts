const args = process.argv.slice(2);
// The guard runs before each of an agent's commands, and the argument parser alone would double its cost.
const exitCode =
  args.join(' ') === 'guard'
    ? import('../cli/guard.ts').then(({ runGuard }) => runGuard())
    : import('../cli/main.ts').then(({ main }) => main(args));
exitCode.then((code) => {
  process.exitCode = code;
});
