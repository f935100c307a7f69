import { defineConfig } from 'vitest/config';
import journeys from './vitest.config';

export default defineConfig({ test: { ...journeys.test, include: ['browser-tests/*.benchmark.ts'] } });
