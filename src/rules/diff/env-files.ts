const ENV_NAME = /^\.env(?:[._-].+)?$|^\.?(?:prod|production|staging|dev|development|local|secrets?)\.env$/;
const TEMPLATE = /[._-](?:examples?|samples?|template|tmpl|tpl|dist|defaults?|schema|j2|jinja|erb|in)(?:[._-]|$)/;
const ENCRYPTED_OR_CODE = /\.(?:vault|enc|encrypted|gpg|asc|age|sops|md|[cm]?[jt]s|py|go|rb|sh)$/;

export function isEnvFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  return ENV_NAME.test(name) && !TEMPLATE.test(name) && !ENCRYPTED_OR_CODE.test(name);
}
