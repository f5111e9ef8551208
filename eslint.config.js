// The report's scripts share one scope, so a name may be defined, or used, in another of them.
const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
