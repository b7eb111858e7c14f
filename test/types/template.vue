<script setup lang="ts">
import type {} from 'scene-elements/vue';
</script>

<template>
  <scene-editor @save="(event) => event.detail.text.trim()" />
  <!-- @vue-expect-error The value is text. -->
  <scene-editor :value="1" />
  <!-- @vue-expect-error The detail has no such member. -->
  <scene-editor @save="(event) => event.detail.txet" />
</template>
