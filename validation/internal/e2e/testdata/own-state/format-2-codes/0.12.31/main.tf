provider "validation" {
  errors_as_warnings = true
  record_codes       = true
}

variable "code" {
  default = "rules.error"
}

resource "validation_rules" "empty" {}

resource "validation_rules" "mixed" {
  error {
    condition = true
    summary   = "An error that is let pass"
    code      = var.code
  }
  warning {
    condition = true
    summary   = "A warning"
    code      = "rules.warning"
  }
}
