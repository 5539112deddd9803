import js from '@eslint/js';

// A page's scripts are joined into one, so names cross files. tsc, which sees them together, finds those that are undefined.
export default [
  js.configs.recommended,
  {languageOptions: {sourceType: 'script'}, rules: {'no-undef': 'off', 'no-unused-vars': ['error', {vars: 'local'}], eqeqeq: 'error'}},
];
