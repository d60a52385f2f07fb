# A module whose rules are tested in tests/rules.tftest.hcl.
#
#   terraform test  (Terraform 1.6 or later, or OpenTofu)

variable "min_size" {
  type    = number
  default = 1
}

variable "max_size" {
  type    = number
  default = 3
}

resource "validation_errors" "size" {
  error {
    condition = var.min_size > var.max_size
    summary   = "min_size is greater than max_size"
    code      = "size.order"
  }

  error {
    condition = var.max_size > 100
    summary   = "max_size is over the quota of 100"
    code      = "size.quota"
  }
}
