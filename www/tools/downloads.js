// The files that the site offers: the script tag's, and the npm package.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { gzipSync } from 'node:zlib';

/**
 * Fills `folder`, and returns what the pages say about it.
 * @param {string} root The repository.
 * @param {string} folder
 */
export function writeDownloads(root, folder) {
  const built = join(root, 'npm/dist');
  const scripts = readdirSync(built).filter((name) => name.startsWith('webmcp.'));
  mkdirSync(folder, { recursive: true });
  for (const name of scripts) cpSync(join(built, name), join(folder, name));

  // xtask has built the package already, so `prepare` need not.
  const env = { ...process.env, npm_config_pack_destination: folder };
  const [{ filename: tarball }] = JSON.parse(execSync('npm pack --ignore-scripts --json', { cwd: root, env, encoding: 'utf8' }));

  const contents = (/** @type {string} */ name) => readFileSync(join(folder, name));
  const size = (/** @type {string} */ name) => `${Math.round(gzipSync(contents(name)).length / 1000)} kB`;
  const parts = scripts.filter((name) => !['webmcp.js', 'webmcp.full.js'].includes(name));
  return {
    tarball,
    size: (/** @type {string} */ name) => size(name === 'tarball' ? tarball : name),
    integrity: (/** @type {string} */ name) => `sha384-${createHash('sha384').update(contents(name)).digest('base64')}`,
    parts: parts.map((name) => `<li><a href="download/${name}" download>${name}</a> ${size(name)}</li>`).join(''),
  };
}
