import { resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import * as v from 'valibot';
import { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { readText, shellQuote } from '../base/text.ts';

const loginSchema = v.object({
  cookies: v.array(
    v.looseObject({
      name: v.string(),
      value: v.string(),
      domain: v.string(),
      path: v.optional(v.string(), '/'),
      expires: v.optional(v.number(), -1),
      httpOnly: v.optional(v.boolean(), false),
      secure: v.optional(v.boolean(), false),
      sameSite: v.optional(v.picklist(['Strict', 'Lax', 'None']), 'Lax'),
    }),
  ),
  origins: v.optional(
    v.array(
      v.looseObject({
        origin: v.pipe(v.string(), v.url()),
        localStorage: v.array(v.object({ name: v.string(), value: v.string() })),
      }),
    ),
    [],
  ),
});

export type Login = v.InferOutput<typeof loginSchema>;

const THIS_MACHINE = ['localhost', '127.0.0.1', '[::1]'];

/** Its content is a credential, so no message quotes it. */
export function readLogin(roots: readonly string[], file: string): Login {
  const [text] = roots.flatMap((root) => readText(resolve(root, file)) ?? []);
  const parsed = v.safeParse(loginSchema, parse(text ?? ''));
  if (parsed.success) return parsed.output;
  const fault = text === undefined ? 'does not exist' : 'is not a Playwright storage state in UTF-8';
  const next: Next = `npx playwright open --channel chrome --save-storage ${shellQuote(file)} <the address of your app>`;
  const fields = parsed.issues.flatMap((issue) => v.getDotPath(issue) ?? []);
  const details = fields.slice(0, 5).map((field) => `${field} is missing or of the wrong kind.`);
  throw new Failure('usage', `The saved login ${file} ${fault}.`, next, [
    ...details,
    'Log in once in the window that this opens, and close it.',
  ]);
}

/** A login is saved at one local address, and each capture serves the app at another. */
export function loginAt({ cookies, origins }: Login, server: URL): Login {
  const isLocal = (host: string) => THIS_MACHINE.includes(host.toLowerCase());
  return {
    cookies: cookies.map((cookie) => (isLocal(cookie.domain) ? { ...cookie, domain: server.hostname } : cookie)),
    origins: origins.map((one) => (isLocal(new URL(one.origin).hostname) ? { ...one, origin: server.origin } : one)),
  };
}
