# Include from .gitlab-ci.yml, and turn on "Pipelines must succeed" for merge requests.
# Set the CI/CD variable KERNEL_PACKAGE to one exact kernel, such as git+https://HOST/kernel.git#COMMIT.
kernel-verify:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
  script:
    - |
      if ! echo "$KERNEL_PACKAGE" | grep -Eq '(#[0-9a-f]{40}|@[0-9]+\.[0-9]+\.[0-9]+|\.tgz)$'; then
        echo 'Set the variable KERNEL_PACKAGE to a commit, an exact version or a tarball of kernel.' >&2
        exit 1
      fi
      npm install --global --install-links "$KERNEL_PACKAGE"
    # Replace this line with whatever the project's checks need.
    - if [ -f package-lock.json ]; then npm ci; fi
    - git fetch origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - kernel verify --base "origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
