# A tag such as v0.2.0 builds the page, the programs and the wheels, attaches them to a release, and
# publishes the page. In the repository's settings, Pages must have GitHub Actions as its source, and
# the environment github-pages must allow tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup default stable && rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: release-page
          path: web/dist/pasture.html
      - run: cp web/dist/pasture.html web/dist/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  native:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, system: linux-aarch64 }
          - { runner: macos-15, system: macos-aarch64 }
          - { runner: windows-2025, system: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      PROGRAM: pasture${{ matrix.ending }}
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup default stable && rustup update stable
      - name: Build the program
        run: |
          cargo build --locked --release
          mkdir dist
          cp "target/release/$PROGRAM" .
          cp src/render/font/LICENSE LICENSE-font
          tar -czf "dist/pasture-$SYSTEM.tar.gz" "$PROGRAM" README.md LICENSE LICENSE-font
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out dist
          manylinux: auto
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.system }}
          path: dist

  release:
    needs: [page, native]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
