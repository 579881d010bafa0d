#!/bin/sh
# Installs Oscar into .venv, builds the package unless WEBMCP_DIST names a build, and runs an agent against the shop.
set -eu
cd "$(dirname "$0")"
python3 -m venv .venv
.venv/bin/pip install --quiet --disable-pip-version-check -r requirements.txt
[ -n "${WEBMCP_DIST:-}" ] || cargo xtask build
[ -d ../../tests/node_modules ] || (cd ../../tests && npm ci --ignore-scripts)
node --test agent.test.mjs
