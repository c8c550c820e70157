import { lazy } from '../base/lazy.ts';

export { CLIENT_MANIFEST, clientHomes, HOOK_FILES } from './clients.ts';
export { SANDBOX_OFFER, SANDBOX_RULES } from './install/codex-sandbox.ts';
export type { ClientFile, SyncOptions } from './install/install.ts';
export type { SkillSources } from './skills/listing.ts';

export const syncClientFiles = lazy(async () => (await import('./install/install.ts')).syncClientFiles);
export const syncGlobalFiles = lazy(async () => (await import('./install/install.ts')).syncGlobalFiles);
export const measureProse = lazy(async () => (await import('./prose/prose.ts')).measureProse);
export const measureUsage = lazy(async () => (await import('./usage/usage.ts')).measureUsage);
export const createSkill = lazy(async () => (await import('./skills/create.ts')).createSkill);
export const lintSkills = lazy(async () => (await import('./skills/lint.ts')).lintSkills);
export const skillListing = lazy(async () => (await import('./skills/listing.ts')).skillListing);
