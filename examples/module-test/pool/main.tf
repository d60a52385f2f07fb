variable "min_size" {
  type = number
}

variable "max_size" {
  type = number
}

resource "validation_rules" "size" {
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

# A test cannot read a child module's resource, but it can read an output. It is null outside tests.
output "triggered_codes" {
  value = validation_rules.size.triggered_codes
}
