#!/usr/bin/env node
import('../cli/main.ts').then(async ({ main }) => {
  process.exitCode = await main(process.argv.slice(2));
});
