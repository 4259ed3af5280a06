import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** The pages of docs/, in the order that a learner needs them. A name that ends in a slash is all of that folder. */
const GROUPS = {
  'Getting started': ['installing'],
  Tutorial: ['tutorial/'],
  'The basics': ['components', 'entities', 'scopes', 'registry'],
  Help: ['questions', 'existing-game', 'coming-from'],
  Behaviour: ['signals', 'timers', 'routines', 'state-machines'],
  'Building a game': ['prefabs', 'fields', 'children', 'collisions', 'pools', 'tiled', 'saves', 'levels'],
  Tools: ['hot-swap', 'inspector', 'testing', 'schemas', 'without-phaser'],
  Reference: ['errors', 'typescript', 'game-objects', 'save-format', 'performance', 'architecture'],
};

/** The manual's sidebar, with each page under its own title. It throws unless `GROUPS` and the folder agree. */
export function manualSidebar(docs) {
  const pages = readdirSync(docs, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => file.slice(0, -'.md'.length).replaceAll(path.sep, '/'))
    .sort((a, b) => Number(b.endsWith('/index')) - Number(a.endsWith('/index')) || a.localeCompare(b, 'en'));
  const unlisted = new Set(pages);

  function itemsFor(name) {
    const found = pages.filter((page) => (name.endsWith('/') ? page.startsWith(name) : page === name));
    if (found.length === 0) throw new Error(`site/.vitepress/sidebar.mjs lists "${name}", which is not in docs/.`);
    return found.map((page) => {
      unlisted.delete(page);
      const title = /^# (.+)/m.exec(readFileSync(path.join(docs, `${page}.md`), 'utf8'))?.[1];
      if (!title) throw new Error(`docs/${page}.md has no title.`);
      return { text: title.replaceAll('`', ''), link: `/docs/${page.replace(/\/index$/, '/')}` };
    });
  }

  const sidebar = Object.entries(GROUPS).map(([text, names]) => ({
    text,
    collapsed: false,
    items: names.flatMap(itemsFor),
  }));
  if (unlisted.size > 0)
    throw new Error(`Give these pages of docs/ a place in site/.vitepress/sidebar.mjs: ${[...unlisted].join(', ')}.`);
  return sidebar;
}

/** The API reference's sidebar, from TypeDoc's navigation tree. */
export function apiSidebar(navigation) {
  return navigation.map(({ title, path: page, children }) => ({
    text: title,
    ...(page && { link: `/api/${page.replace(/\/index\.md$/, '/')}` }),
    ...(children && { collapsed: true, items: apiSidebar(children) }),
  }));
}
