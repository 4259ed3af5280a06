<script setup>
import { VPButton } from 'vitepress/theme';
</script>

<template>
  <div class="home-buttons">
    <VPButton text="Start the tutorial" href="/docs/tutorial/" />
    <VPButton text="Play the demo" href="/demo/" target="_self" theme="alt" />
  </div>
</template>
