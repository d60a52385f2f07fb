resource "validation_rules" "empty" {}

resource "validation_rules" "mixed" {
  error {
    condition = false
    summary   = "Not in the state"
  }
  warning {
    condition = true
    summary   = "With a code"
    details   = "And details"
    code      = "rules.warning"
  }
}
