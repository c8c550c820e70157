export { type Frontmatter, formatFrontmatter, parseFrontmatter } from './frontmatter.ts';
