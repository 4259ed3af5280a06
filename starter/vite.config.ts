import { hotSwap } from 'phaser-entities/vite';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The built game runs from any folder of a web server.
  base: './',
  // Phaser alone is over Vite's usual limit.
  build: { chunkSizeWarningLimit: 2000 },
  plugins: [hotSwap()],
  test: { environment: 'jsdom', setupFiles: ['phaser-entities/testing/setup'] },
});
