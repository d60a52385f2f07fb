# The file names are the ones that the Terraform and OpenTofu registries look for.
version: 2
project_name: terraform-provider-validation
dist: .dist

before:
  hooks: [.scripts/notices .build/THIRD_PARTY_NOTICES.txt]

builds:
  - binary: "{{ .ProjectName }}_v{{ .Version }}"
    # .scripts/dist rewrites this line, so the list stays on it.
    targets: [linux_amd64, linux_arm64, linux_arm_6, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }} -X main.address={{ .Env.ADDRESS }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files:
      - README.md
      - LICEN[CS]E*
      - { src: .build/THIRD_PARTY_NOTICES.txt, strip_parent: true }

checksum:
  name_template: "{{ .ProjectName }}_{{ .Version }}_SHA256SUMS"
  extra_files: &manifest
    - glob: .release/manifest.json
      name_template: "{{ .ProjectName }}_{{ .Version }}_manifest.json"

signs:
  - artifacts: checksum
    args: [--batch, --local-user, "{{ .Env.GPG_FINGERPRINT }}", --output, "${signature}", --detach-sign, "${artifact}"]

release:
  extra_files: *manifest

snapshot:
  version_template: "{{ .Env.VERSION }}"
