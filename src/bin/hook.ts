const OLDEST_NODE = 20;
const { KERNEL_NODE, KERNEL_CERTS } = process.env;
if (KERNEL_CERTS) process.env.NODE_EXTRA_CA_CERTS = KERNEL_CERTS;
delete process.env.KERNEL_NODE;
delete process.env.KERNEL_CERTS;

// A hook that ends without a verdict has refused.
process.exitCode = 1;

if (KERNEL_NODE && Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
  // The project's own Node is too old for kernel, so the one that installed the hooks takes over.
  import('node:child_process').then(({ spawnSync }) => {
    process.exitCode = spawnSync(KERNEL_NODE, process.argv.slice(1), { stdio: 'inherit' }).status ?? 1;
  });
} else {
  import('../hooks/run-hook.ts').then(async ({ runHook }) => {
    const [name = '', ...args] = process.argv.slice(2);
    process.exitCode = await runHook(name, args);
  });
}
