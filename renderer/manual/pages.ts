import { Marked } from 'marked';
import readme from '../../README.md?raw';

const ROOT = '../../';
const TEXTS = import.meta.glob<string>(
  ['../../docs/**/*.md', '!../../docs/developer/**', '../../CHANGELOG.md', '../../examples/README.md'],
  { query: '?raw', import: 'default', eager: true },
);
const IMAGES = import.meta.glob<string>('../../docs/images/*.png', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** The README's tables of pages, so that there is one list of them. */
export const SECTIONS = readme
  .split(/^### /m)
  .map((section) => ({
    heading: section.slice(0, section.indexOf('\n')).trim(),
    pages: Array.from(section.matchAll(/^\| \[(.+?)\]\((.+?\.md)\)/gm), ([, title, path]) => ({
      title,
      path,
    })).filter(({ path }) => ROOT + path in TEXTS),
  }))
  .filter(({ pages }) => pages.length > 0);

export const FIRST_PAGE = SECTIONS[0].pages[0].path;

/** As GitHub names a heading in a link. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
}

function resolve(link: string, from: string): string {
  const { pathname, hash } = new URL(link, `file:///${from}`);
  return pathname.slice(1) + hash;
}

/** A page as HTML, with its links leading to other pages and its pictures taken from the app. */
export function render(path: string): string {
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === 'image') token.href = IMAGES[ROOT + resolve(token.href as string, path)];
      if (token.type === 'link') token.href = `#${resolve(token.href as string, path)}`;
    },
  });
  return marked.parse(TEXTS[ROOT + path] ?? TEXTS[ROOT + FIRST_PAGE], { async: false });
}
