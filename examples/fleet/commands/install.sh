#!/bin/sh
# Usage: install.sh FOLDER
# Puts terraform-provider-validation in that folder. init installs the provider, and its binary has the commands.
set -eu
here=$(dirname "$0")
"${TF:-terraform}" -chdir="$here" init -input=false
mkdir -p "$1"
cp "$here"/.terraform/providers/*/*/validation/*/*/terraform-provider-validation_v* "$1/terraform-provider-validation"
