import { join } from 'node:path';
import { rolldown } from 'rolldown';

/** Imports a TypeScript module of this project, which Node 20 cannot do by itself. */
export async function loadSource(path) {
  const bundle = await rolldown({ input: join(import.meta.dirname, '..', path), platform: 'node' });
  const { output } = await bundle.generate({ format: 'cjs', codeSplitting: false });
  const module = { exports: {} };
  new Function('exports', 'require', output[0].code)(
    module.exports,
    (await import('node:module')).createRequire(import.meta.url),
  );
  return module.exports;
}
