// Writes www/dist, around the playground's app that xtask has put there.
import { cpSync } from 'node:fs';
import { join } from 'node:path';

cpSync(join(import.meta.dirname, '../npm/dist'), join(import.meta.dirname, 'dist/download'), { recursive: true });
