import * as v from 'valibot';
import { described, name, text } from './schema-parts.ts';

const MOST_ROUTES = 100;

// A browser reads "//host" and "/\host" as another server, and drops tabs and line breaks before it looks.
const path = v.pipe(
  v.string(),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it refuses, in a form that JSON Schema has
  v.regex(/^\/(?!\/)[^\\\x00-\x1f]*$/, 'must be a path on the server that "serve" starts, such as "/pricing"'),
);

const routeSchema = v.union(
  [
    path,
    v.strictObject({
      path,
      status: v.optional(described(v.pipe(v.number(), v.integer()), 'The HTTP status of an error page that is meant.')),
      waitFor: v.optional(described(text, 'A CSS selector that shows once the page is ready.')),
    }),
  ],
  'must be a path such as "/pricing", or an object with "path" and, if needed, "status" and "waitFor"',
);

export const visualSchema = v.strictObject({
  serve: described(text, 'A shell command that serves the app on $PORT until it is stopped.'),
  routes: v.optional(
    described(
      v.pipe(
        v.array(routeSchema),
        v.minLength(1, 'must name a route'),
        v.maxLength(MOST_ROUTES, `must not name more than ${MOST_ROUTES} routes`),
      ),
      'The pages to photograph. Default: ["/"].',
    ),
  ),
  masks: v.optional(described(v.array(text), 'CSS selectors of what changes by itself. It is painted over.')),
  login: v.optional(described(text, "A saved login: a Playwright storage state file, from the repository's root.")),
  ignoreErrors: v.optional(described(v.array(text), 'A console error that contains one of these texts is expected.')),
  siblings: v.optional(
    described(v.record(name, text), 'The other repositories that the app needs, each with the command that serves it.'),
  ),
  timeout: v.optional(
    described(
      v.pipe(v.number(), v.gtValue(0), v.maxValue(3600)),
      'Seconds for a server to answer, and for a page to load. Default: 60.',
    ),
  ),
});

export type VisualConfig = v.InferOutput<typeof visualSchema>;
export type Route = Exclude<v.InferOutput<typeof routeSchema>, string>;
