// The pages are written as plain Markdown, for GitHub and for the package. This makes VitePress read them the same way.
import { slug } from 'github-slugger';
import type { MarkdownOptions, MarkdownRenderer } from 'vitepress';

/** The README is the site's index.md. */
function linkToHome(md: MarkdownRenderer): void {
  const normalize = md.normalizeLink;
  md.normalizeLink = (url) => normalize(url.replace(/^((?:\.\.\/)+)README\.md/, '$1index.md'));
}

/** Vue would take a pair of braces in a sentence or in inline code for an expression. */
function keepBraces(md: MarkdownRenderer): void {
  for (const name of ['text', 'code_inline']) {
    const render = md.renderer.rules[name]!;
    md.renderer.rules[name] = (...args) => render(...args).replaceAll('{{', '&#123;&#123;');
  }
}

/** Marks each cell of a table that holds a sentence, so that a phone does not squeeze it to one word a line. */
function markLongCells(md: MarkdownRenderer): void {
  md.core.ruler.push('long-cells', ({ tokens }) => {
    for (const [i, token] of tokens.entries())
      if (token.type === 'td_open' && tokens[i + 1].content.length > 50) token.attrJoin('class', 'long');
  });
}

/** The home page gets its buttons after the README's first paragraph. */
function addHomeButtons(md: MarkdownRenderer): void {
  md.core.ruler.push('home-buttons', ({ env, tokens, Token }) => {
    const end = tokens.findIndex(({ type }) => type === 'paragraph_close');
    if (env.relativePath !== 'index.md' || end < 0) return;
    tokens.splice(end + 1, 0, Object.assign(new Token('html_block', '', 0), { content: '<HomeButtons />\n' }));
  });
}

export const markdown: MarkdownOptions = {
  anchor: { slugify: (heading) => slug(heading) },
  // The comments of the default pair are too faint, and the samples teach by their comments.
  theme: { light: 'github-light-default', dark: 'github-dark-default' },
  attrs: { disable: true },
  config: (md) => void md.use(linkToHome).use(keepBraces).use(markLongCells).use(addHomeButtons),
};
