// One module, bundled by esbuild and minified by terser, whose output compresses better.
import { build } from 'esbuild';
import { minify } from 'terser';

/** @param {import('esbuild').BuildOptions} options @returns {Promise<string>} */
export async function bundle(options) {
  const { outputFiles } = await build({ bundle: true, format: 'esm', target: 'es2022', legalComments: 'none', ...options, write: false });
  // Who asks for esbuild's minifier prefers a quick build.
  if (options.minify) return outputFiles[0].text;
  const { code = '' } = await minify(outputFiles[0].text, {
    ecma: 2020,
    module: options.format !== 'iife',
    compress: { passes: 2 },
    // Only modules are sure to be read as UTF-8.
    format: { ascii_only: options.format === 'iife' },
  });
  return code;
}
