// Prints, as JSON, the Markdown pages in a folder, and those of their relative links and pictures that lead to nothing
// inside it. Headings get the anchors that GitHub and npm give them. Jest cannot load the slugger, so Node runs this.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { argv } from 'node:process';
import Slugger from 'github-slugger';
import MarkdownIt from 'markdown-it';

const folder = path.resolve(argv[2]);
const markdown = new MarkdownIt({ html: true });

function read(page) {
  const blocks = markdown.parse(readFileSync(path.join(folder, page), 'utf8'), {});
  const slugger = new Slugger();
  const textOf = ({ children }) => children.map(({ content }) => content).join('');
  const anchors = blocks.flatMap(({ type }, i) => (type === 'heading_open' ? slugger.slug(textOf(blocks[i + 1])) : []));
  const links = blocks
    .flatMap((block) => block.children ?? block)
    .flatMap((token) =>
      token.type.startsWith('html_')
        ? Array.from(token.content.matchAll(/\b(?:href|src)="([^"]*)"/g), (match) => match[1])
        : (token.attrGet('href') ?? token.attrGet('src') ?? []),
    );
  return { anchors, links: links.filter((link) => !/^(https?|mailto):/.test(link)) };
}

const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.md'));
const pages = new Map(names.map((name) => [name, read(name)]));

function isSound(page, link) {
  const [file, anchor] = link.split('#').map(decodeURIComponent);
  const target = file ? path.join(path.dirname(page), file) : page;
  if (file.startsWith('/') || target.startsWith('..') || !existsSync(path.join(folder, target))) return false;
  return !anchor || pages.get(target)?.anchors.includes(anchor);
}

const dead = [...pages].flatMap(([page, { links }]) =>
  links.filter((link) => !isSound(page, link)).map((link) => `${page}: ${link}`),
);
console.log(JSON.stringify({ pages: names, dead }));
