tar -xzf webmcp-wasm-*.tgz
mv package/npm/dist webmcp
