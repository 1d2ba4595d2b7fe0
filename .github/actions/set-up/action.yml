name: Set up
description: Node, and the caches that the scripts fill. The runner has rustup and Chrome already.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 22
        cache: npm
    - uses: actions/cache@v6
      with:
        path: |
          ~/.cache/hitlab
          ~/Library/Caches/hitlab
          ~/AppData/Local/hitlab
          ~/.cargo/registry
        key: tools-${{ runner.os }}-${{ github.workflow }}-${{ hashFiles('Cargo.lock') }}
        restore-keys: tools-${{ runner.os }}-
