import { toJsonSchema } from '@valibot/to-json-schema';
import { configSchema } from './schema.ts';

/** kernel.schema.json, for editors. `npm run schema` writes it. */
export function jsonSchema(): object {
  return { title: 'kernel.json', ...toJsonSchema(configSchema, { errorMode: 'ignore' }) };
}
