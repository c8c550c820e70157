# Copy to .github/workflows/kernel-docs.yml in the repository that holds the docs.
# Set the repository variable KERNEL_PACKAGE to one exact kernel, such as git+https://HOST/kernel.git#COMMIT.
name: kernel docs

on:
  pull_request:
  # A docs repository takes direct pushes. Name your default branch here.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  docs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          # The age of a doc is read from the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install kernel
        env:
          KERNEL_PACKAGE: ${{ vars.KERNEL_PACKAGE }}
        run: |
          if ! echo "$KERNEL_PACKAGE" | grep -Eq '(#[0-9a-f]{40}|@[0-9]+\.[0-9]+\.[0-9]+|\.tgz)$'; then
            echo 'Set the variable KERNEL_PACKAGE to a commit, an exact version or a tarball of kernel.' >&2
            exit 1
          fi
          npm install --global --install-links "$KERNEL_PACKAGE"
      - name: Lint the docs
        run: kernel docs lint
      - name: Check the generated files for drift
        if: ${{ !cancelled() }}
        run: kernel docs generate --check
