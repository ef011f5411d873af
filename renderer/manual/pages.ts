import { Marked } from 'marked';
import readme from '../../README.md?raw';

const ROOT = '../../';
const TEXTS = import.meta.glob<string>(
  ['../../docs/**/*.md', '../../CHANGELOG.md', '../../examples/README.md'],
  { query: '?raw', import: 'default', eager: true },
);
const IMAGES = import.meta.glob<string>('../../docs/images/*.png', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** The README's table of pages, so that there is one list of them. */
export const CONTENTS = [...readme.matchAll(/^\| \[(.+?)\]\((.+?\.md)\)/gm)].map(([, title, path]) => ({
  title,
  path,
}));

function resolve(link: string, from: string): string {
  return new URL(link, `file:///${from}`).pathname.slice(1);
}

/** A page as HTML, with its links leading to other pages and its pictures taken from the app. */
export function render(path: string): string {
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === 'image') token.href = IMAGES[ROOT + resolve(token.href as string, path)];
      if (token.type === 'link') token.href = `#${resolve(token.href as string, path)}`;
    },
  });
  return marked.parse(TEXTS[ROOT + path] ?? TEXTS[ROOT + CONTENTS[0].path], { async: false });
}
