#!/bin/sh
# Usage: install.sh FOLDER
# Puts terraform-provider-validation in that folder. init installs the provider, and its binary has the commands.
set -eu
# init leaves earlier versions in .terraform, so it gets an empty folder instead.
TF_DATA_DIR=$(mktemp -d)
export TF_DATA_DIR
trap 'rm -rf "$TF_DATA_DIR"' EXIT
"${TF:-terraform}" -chdir="$(dirname "$0")" init -input=false
mkdir -p "$1"
# macOS can kill a program whose file was overwritten in place.
rm -f "$1/terraform-provider-validation"
cp "$TF_DATA_DIR"/providers/*/*/validation/*/*/terraform-provider-validation_v* "$1/terraform-provider-validation"
