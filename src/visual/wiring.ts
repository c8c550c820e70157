import type { Project } from '../project/project.ts';
import { PLACEHOLDER, portNames } from '../project/schema-workspace.ts';
import { findFreePort, readEnvFiles, type Variables, workspaceEnvironment } from '../workspace/workspace.ts';

/** One server's variables as they are in everyday use, and the ports that it gets for this capture. */
export interface Wires {
  name: string | undefined;
  /** What the app reads by itself. */
  files: Variables;
  workspace: Variables;
  /** The project's `workspace.values`, with their placeholders. */
  values: Variables;
  ports: Variables & { PORT: string };
}

const ENV_FILES = ['.env', '.env.local', '.env.development', '.env.development.local'];
const LOCAL_ADDRESS = /(?:localhost|127\.0\.0\.1|\[::1\]):(\d+)/g;

export function everydayVariables({ repo }: Project, root: string) {
  return { files: readEnvFiles(root, ENV_FILES), workspace: workspaceEnvironment(repo) };
}

/** Every port variable gets a new port, since the developer's own server may be running on the usual ones. */
export async function wiresOf(project: Project, root: string, taken: Set<number>): Promise<Wires> {
  const [names, values = {}] = [portNames(project.config), project.config.workspace?.values];
  const ports: Variables = {};
  for (const name of names.length > 0 ? names : ['PORT']) {
    let port = await findFreePort();
    while (taken.has(port)) port = await findFreePort();
    taken.add(port);
    ports[name] = String(port);
  }
  const [first = ''] = Object.values(ports);
  return {
    name: project.docsHome?.name,
    ...everydayVariables(project, root),
    values,
    ports: { PORT: first, ...ports },
  };
}

/** The variables to start a server with, so that the addresses in them lead to this capture's servers. */
export function rewire(own: Wires, all: readonly Wires[]): Variables {
  const everyday = ({ files, workspace }: Wires) => ({ ...files, ...workspace });
  const moves = new Map(
    [...all, own].flatMap((one) => Object.entries(one.ports).map(([name, port]) => [everyday(one)[name], port])),
  );
  const moved = Object.entries(everyday(own)).flatMap(([name, value]) => {
    const now = value.replace(LOCAL_ADDRESS, (address, port: string) =>
      moves.has(port) ? address.slice(0, -port.length) + moves.get(port) : address,
    );
    return now === value ? [] : [[name, now]];
  });
  const known = new Map([
    ['name', own.workspace.KERNEL_WORKSPACE ?? 'visual'],
    ...Object.entries(own.ports),
    ...all.flatMap((one) => Object.entries(one.ports).map(([name, port]) => [`${one.name}.${name}`, port] as const)),
  ]);
  const filled = Object.entries(own.values).map(([name, value]) => [
    name,
    value.replace(PLACEHOLDER, (written, key: string) => known.get(key) ?? written),
  ]);
  return { ...own.workspace, ...Object.fromEntries([...moved, ...filled]), ...own.ports };
}
