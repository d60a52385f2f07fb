# Warns from 30 days before a date. It needs Terraform 1.5 or later, or OpenTofu.
#
#   terraform plan                                   is silent
#   terraform plan -var expiry=2020-01-01T00:00:00Z  warns

variable "expiry" {
  type    = string
  default = "2040-01-01T00:00:00Z"
}

resource "validation_rules" "certificate" {
  warning {
    # timestamp() is unknown at plan, and would make this resource a change in every plan.
    condition = timecmp(timeadd(plantimestamp(), "720h"), var.expiry) > 0
    summary   = "The certificate expires at ${var.expiry}"
    code      = "tls.expiry"
  }
}
