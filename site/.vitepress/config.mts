// scripts/site.js gathers the pages, and then runs VitePress with this.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitepress';
import { markdown } from './markdown.mts';
import { apiSidebar, manualSidebar } from './sidebar.mjs';

const inCheckout = (name: string): string => path.join(fileURLToPath(import.meta.url), '../../..', name);
const json = (name: string) => JSON.parse(readFileSync(inCheckout(name), 'utf8'));
const { name, description } = json('package.json');

export default defineConfig({
  title: name,
  description,
  srcDir: inCheckout('build/site-pages'),
  outDir: inCheckout('build/site'),
  cacheDir: inCheckout('build/site-cache'),
  // The sidebars are then fetched once, and are not a part of every page.
  metaChunk: true,
  markdown,
  // The search index is one large file, which is fetched only when a reader searches.
  vite: { build: { chunkSizeWarningLimit: 2000 } },
  transformHead: ({ siteData }) => [['link', { rel: 'icon', href: `${siteData.base}icon.svg` }]],
  transformPageData({ relativePath, frontmatter }) {
    if (relativePath === 'index.md') Object.assign(frontmatter, { pageClass: 'home', aside: false });
  },
  themeConfig: {
    logo: '/icon.svg',
    nav: [
      { text: 'Tutorial', link: '/docs/tutorial/', activeMatch: '^/docs/tutorial/' },
      { text: 'Manual', link: '/docs/components', activeMatch: '^/docs/(?!tutorial/)' },
      { text: 'API', link: '/api/', activeMatch: '^/api/' },
      // The demo is no page of VitePress, whose router leaves alone a link that has a target.
      { text: 'Demo', link: '/demo/', target: '_self' },
    ],
    sidebar: {
      '/docs/': manualSidebar(inCheckout('build/site-pages/docs')),
      '/api/': apiSidebar(json('build/site-pages/api/navigation.json')),
    },
    outline: [2, 3],
    search: {
      provider: 'local',
      options: {
        detailedView: true,
        // The manual comes before the API reference. This function runs in the browser.
        miniSearch: { searchOptions: { boostDocument: (id: string) => (id.includes('/docs/') ? 3 : 1) } },
      },
    },
  },
});
