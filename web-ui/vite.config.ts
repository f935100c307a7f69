import react from '@vitejs/plugin-react';
import process from 'node:process';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: 'target/classes/static',
    emptyOutDir: true,
    // ECharts and CodeMirror are each large, and each loads only with the page that needs it.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
  },
  server: {
    proxy: {
      '/api': {
        target: process.env.FABRICBENCH_SERVER ?? 'http://127.0.0.1:8080',
        // The gateway refuses a Host or an Origin that is not its own.
        changeOrigin: true,
        configure: (proxy) => proxy.on('proxyReq', (request) => request.removeHeader('origin')),
      },
    },
  },
});
