import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSource } from './load-source.js';

const { jsonSchema } = await loadSource('src/project/json-schema.ts');
writeFileSync(join(import.meta.dirname, '../kernel.schema.json'), `${JSON.stringify(jsonSchema(), null, 2)}\n`);
