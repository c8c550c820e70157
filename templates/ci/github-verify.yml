# Copy to .github/workflows/kernel.yml, and require this job in the default branch's protection.
# Set the repository variable KERNEL_PACKAGE to one exact kernel, such as git+https://HOST/kernel.git#COMMIT.
name: kernel

on:
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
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
      # Replace this step with whatever the project's checks need.
      - name: Install the project's dependencies
        run: if [ -f package-lock.json ]; then npm ci; fi
      - name: Verify
        env:
          BASE: ${{ github.base_ref }}
        run: kernel verify --base "origin/$BASE"
