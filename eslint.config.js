import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['**/target', '**/dist', 'npm/build', '**/.venv'] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ['**/*.ts'] })),
  {
    languageOptions: {
      globals: {
        ...globals.browser,
        ModelContext: 'readonly',
        ToolActivatedEvent: 'readonly',
        ToolCancelEvent: 'readonly',
        webmcp: 'readonly',
      },
    },
  },
  { files: ['**/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  { files: ['tests/**', 'npm/tools/**', 'npm/cli/**'], languageOptions: { globals: globals.node } },
];
