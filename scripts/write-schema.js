import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rolldown } from 'rolldown';

const root = join(import.meta.dirname, '..');
const bundle = await rolldown({ input: join(root, 'src/project/json-schema.ts'), platform: 'node' });
const { output } = await bundle.generate({ format: 'esm', codeSplitting: false });
const { jsonSchema } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
writeFileSync(join(root, 'kernel.schema.json'), `${JSON.stringify(jsonSchema(), null, 2)}\n`);
