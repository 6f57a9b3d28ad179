<script setup>
import { ref } from 'vue';

const name = ref('');
const warmsUp = ref(false);
const device = ref('');
</script>

<template>
    <h1>Coffee that keeps you <word-matter inline effect="fire">awake</word-matter> all night</h1>
    <label>Your name <input v-model="name" /></label>
    <label><input v-model="warmsUp" type="checkbox" /> Warm up</label>
    <!-- It shows nothing while the name is empty. -->
    <word-matter id="name" effect="thermal" in="1" :intro="warmsUp" @ready="device = $event.detail.device">
        {{ name }}
    </word-matter>
    <output>{{ device && `Drawn on ${device}` }}</output>
</template>
