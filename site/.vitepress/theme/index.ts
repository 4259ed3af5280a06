import type { Theme } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import HomeButtons from './home-buttons.vue';
import './style.css';

export default {
  extends: DefaultTheme,
  enhanceApp: ({ app }) => void app.component('HomeButtons', HomeButtons),
} satisfies Theme;
