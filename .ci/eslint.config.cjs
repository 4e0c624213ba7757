const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [configs.recommended, { languageOptions: { globals: globals.node } }];
