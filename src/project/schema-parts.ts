import * as v from 'valibot';

export function described<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.pipe(schema, v.description<v.InferOutput<Schema>, string>(description));
}

/** One of a few lower-case words, typed in any case. */
export function choice<const Options extends readonly string[]>(options: Options) {
  return v.pipe(v.string(), v.toLowerCase(), v.picklist(options));
}

export const text = v.pipe(v.string(), v.regex(/\S/, 'must not be empty'));
export const name = v.pipe(v.string(), v.regex(/^[^\s\\]+$/, 'must be a name without spaces'));
export const globs = v.array(
  v.pipe(
    text,
    v.check((glob) => !/\w\\[\w*]/.test(glob), 'must use / between folders, on Windows too'),
  ),
);
