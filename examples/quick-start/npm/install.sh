npm install ./webmcp-wasm-*.tgz
