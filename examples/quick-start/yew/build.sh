cargo xtask wasm quick-start dist --quick
