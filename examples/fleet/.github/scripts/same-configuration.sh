#!/usr/bin/env bash
# Usage: same-configuration.sh COMMIT
# Succeeds if nothing but the policy and Markdown files differs between that commit and HEAD.
# A plan can read any file, so all else counts as configuration.
set -euo pipefail
passed_over=(':!policy' ':!*.md')
# A file of the policy may be a link to a file elsewhere.
while IFS= read -r file; do
  passed_over+=(":(exclude,literal)$(realpath "$file")")
done < <(find -L policy -type f \( -name '*.yaml' -o -name '*.yml' -o -name '*.json' \))
git diff --quiet "$1" HEAD -- "${passed_over[@]}"
