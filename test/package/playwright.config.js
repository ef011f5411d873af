import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.js';

export default defineConfig(base, { testDir: '.', outputDir: '../../dist/test-results', timeout: 300_000 });
