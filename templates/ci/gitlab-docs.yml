# Include from .gitlab-ci.yml in the repository that holds the docs.
# Set the CI/CD variable KERNEL_PACKAGE to one exact kernel, such as git+https://HOST/kernel.git#COMMIT.
.kernel-docs:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    # The age of a doc is read from the history.
    GIT_DEPTH: 0
  before_script:
    - |
      if ! echo "$KERNEL_PACKAGE" | grep -Eq '(#[0-9a-f]{40}|@[0-9]+\.[0-9]+\.[0-9]+|\.tgz)$'; then
        echo 'Set the variable KERNEL_PACKAGE to a commit, an exact version or a tarball of kernel.' >&2
        exit 1
      fi
      npm install --global --install-links "$KERNEL_PACKAGE"
    - git fetch origin "+refs/heads/$CI_DEFAULT_BRANCH:refs/remotes/origin/$CI_DEFAULT_BRANCH"

kernel-docs-lint:
  extends: .kernel-docs
  script:
    - kernel docs lint

kernel-docs-drift:
  extends: .kernel-docs
  script:
    - kernel docs generate --check
